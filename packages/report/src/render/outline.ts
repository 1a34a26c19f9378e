import { countOf } from '@floor/core';
import type { Block, Report } from '../report.js';

/** A block that needs no page. */
export type BriefBlock = Exclude<Block, { kind: 'plot' | 'details' }>;

const isBrief = (block: Block): block is BriefBlock => block.kind !== 'plot' && block.kind !== 'details';

/** The first rows of a long table, and how many more there are. */
function shortened(block: BriefBlock, most: number): BriefBlock[] {
  if (block.kind !== 'table' || block.rows.length <= most + 1) return [block];
  return [
    { ...block, rows: block.rows.slice(0, most) },
    { kind: 'text', text: `…and ${countOf(block.rows.length - most, 'more row')}.` },
  ];
}

/** The sections as text can show them: all, or those for a pull request, with at most `mostRows` in a table. */
export function briefSections(
  report: Report,
  mostRows = Infinity,
): { title: string; blocks: BriefBlock[] }[] {
  return report.sections
    .filter((section) => mostRows === Infinity || !section.pageOnly)
    .map(({ title, blocks }) => ({
      title,
      blocks: blocks.filter(isBrief).flatMap((block) => shortened(block, mostRows)),
    }))
    .filter(({ blocks }) => blocks.length > 0);
}

/** Splits a next step into its prose and the commands in it, which stand in backticks. */
export const splitCommands = (step: string): { text: string; isCommand: boolean }[] =>
  step.split(/`([^`\n]+)`/).flatMap((text, index) => (text ? [{ text, isCommand: index % 2 === 1 }] : []));
