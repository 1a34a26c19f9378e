import { toNumber, toText, expandLiteral } from '@floor/core';
import { unpackPrompt } from '../../benchmark/prompt.js';
import { leavesOf, withEachLeaf } from './cell-tree.js';

/** What a repair may change in a row. A passage or a question that the row lacks is empty. */
export interface Wording {
  passage: string;
  question: string;
  texts: readonly string[];
  answer: number;
}

const spliced = (text: string, at: number, old: string, fresh: string): string =>
  at < 0 ? text : text.slice(0, at) + fresh + text.slice(at + old.length);

/** A leaf with the text at its end replaced, so that an option's letter or a dialogue's opening stays. */
export function withEnding(leaf: unknown, old: string, fresh: string): unknown {
  if (typeof leaf !== 'string') return String(toNumber(fresh)) === fresh ? toNumber(fresh) : fresh;
  return spliced(leaf, leaf.lastIndexOf(old), old, fresh);
}

function withLeafAt(cell: unknown, index: number, change: (leaf: unknown) => unknown): unknown {
  let at = 0;
  return withEachLeaf(cell, (leaf) => (at++ === index ? change(leaf) : leaf));
}

/** A cell with one text replaced: the whole cell, its end, or the end of the last of its messages that has it. */
export function withText(cell: unknown, old: string, fresh: string): unknown {
  if (old === fresh) return cell;
  if (cell === undefined || cell === null || cell === old) return fresh;
  const index = leavesOf(expandLiteral(cell)).findLastIndex((leaf) => toText(leaf)?.includes(old));
  return withLeafAt(cell, index, (leaf) => withEnding(leaf, old, fresh));
}

/** A cell with a question or passage replaced where it first stands. */
export function withOpening(cell: unknown, old: string, fresh: string): unknown {
  if (old === '') return withText(cell, old, fresh);
  const index = leavesOf(expandLiteral(cell)).findIndex((leaf) => toText(leaf)?.includes(old));
  return withLeafAt(cell, index, (leaf) => spliced(String(leaf), String(leaf).indexOf(old), old, fresh));
}

/** Replaces options that stand one after another in a text. Markers, separators and the question stay. */
function withPacked(text: string, olds: readonly string[], news: readonly string[]): string {
  const cut = unpackPrompt(text);
  let [written, at] = ['', 0];
  let from = cut ? text.indexOf(cut.stem) + cut.stem.length : 0;
  for (const [place, old] of olds.entries()) {
    const key = cut?.keys[place] ?? '';
    const start = text.indexOf(old, text.indexOf(key, from) + key.length);
    if (start < 0) return text;
    written += text.slice(at, start) + news[place]!;
    at = from = start + old.length;
  }
  return written + text.slice(at);
}

/** A cell that holds all of a row's options, with new ones. */
export function withOptions(cell: unknown, olds: readonly string[], news: readonly string[]): unknown {
  const leaves = leavesOf(expandLiteral(cell));
  if (!olds.every((old, place) => toText(leaves[place])?.endsWith(old)))
    return withLeafAt(cell, leaves.length - 1, (leaf) => withPacked(String(leaf), olds, news));
  let place = -1;
  const rewrite = (leaf: unknown): unknown =>
    ++place < olds.length ? withEnding(leaf, olds[place]!, news[place]!) : leaf;
  return withEachLeaf(cell, rewrite);
}
