import { InputError, isRecord, quote, refuse, unlessThrown, type Warning } from '@floor/core';
import { decode } from '../bytes/text.js';
import type { Edits, InputFile, ParsedTable } from '../file.js';
import { editedRow } from './edit.js';
import { OBJECT_LAYOUTS } from './layouts.js';
import { JsonParser, type Members, toPlain } from './parser.js';
import { printJson } from './print.js';
import { parseJson, syntaxFault } from './read.js';
import { findRootKey } from './root-key.js';
import { rowsOf } from './rows.js';
import { Survey } from './survey.js';

/** Where a document keeps its rows. Only `rows` is needed to read it; the verbatim parse waits until it is written. */
interface Placement {
  rows: unknown[];
  verbatimRows: () => unknown[];
  /** The document with only these rows. */
  select: (positions: readonly number[], edits: Edits) => unknown;
}

function once<Value>(make: () => Value): () => Value {
  let made: Value | undefined;
  return () => (made ??= make());
}

/** The file's values: one as a rule, several if objects follow each other with no list round them. */
function parseValues(file: InputFile): unknown[] {
  const plain = new Survey(file).isPlain(0, file.bytes.length);
  const text = decode(file.bytes);
  try {
    return unlessThrown(() => [parseJson(text, plain)]) ?? new JsonParser(text).sequence();
  } catch (error) {
    throw new InputError(syntaxFault(error, text, file.name));
  }
}

function placeRows(file: InputFile, warnings: Warning[], rootKey?: string): Placement {
  const values = parseValues(file);
  const verbatim = once(() => new JsonParser(decode(file.bytes), true).sequence());
  const asList = (rows: unknown[], verbatimRows: () => unknown[]): Placement => ({
    rows,
    verbatimRows,
    select: (positions, edits) =>
      positions.map((at) =>
        edits.has(at) ? editedRow(verbatimRows()[at], edits.get(at)!) : verbatimRows()[at],
      ),
  });
  const root = values.length === 1 ? values[0] : undefined;
  if (rootKey !== undefined && !(isRecord(root) && Array.isArray(root[rootKey])))
    refuse('no_rows', `It has no list under ${quote(rootKey)}.`, { file: file.name });
  if (Array.isArray(root)) return asList(root, () => verbatim()[0] as unknown[]);
  if (!isRecord(root)) return asList(values, verbatim);

  const members = (): Members => verbatim()[0] as Members;
  const layout = rootKey === undefined && OBJECT_LAYOUTS.find((each) => each.detect(root));
  if (layout) {
    warnings.push({ code: 'json_layout', message: `${file.name} was read as ${layout.description}.` });
    const rows = layout.rows(members());
    return {
      rows: rows.map(toPlain),
      verbatimRows: () => rows,
      select(positions, edits) {
        const copy =
          edits.size > 0 ? (new JsonParser(decode(file.bytes), true).whole() as Members) : members();
        for (const [position, changes] of edits)
          layout.put(copy, position, editedRow(rows[position], changes) as Members);
        return layout.select(copy, positions);
      },
    };
  }

  const key = rootKey ?? findRootKey(root, file.name, warnings);
  if (key === undefined) return asList(values, verbatim);
  const list = asList(root[key] as unknown[], () => members().get(key) as unknown[]);
  return { ...list, select: (...chosen) => new Map(members()).set(key, list.select(...chosen)) };
}

/** Reads the rows of one JSON document. */
export function readJsonDocument(file: InputFile, rootKey?: string): ParsedTable {
  const warnings: Warning[] = [];
  const { rows, verbatimRows, select } = placeRows(file, warnings, rootKey);
  const indent = /^\s*[[{]\r?\n([ \t]*)/.exec(decode(file.bytes, 0, 200))?.[1];
  return {
    format: 'json',
    ...rowsOf(rows, file.name, (position) => verbatimRows()[position]),
    warnings,
    original: {
      rewrite: (positions, edits = new Map()) => `${printJson(select(positions, edits), { indent })}\n`,
      verbatim: (positions) => positions.map((position) => verbatimRows()[position]),
    },
  };
}
