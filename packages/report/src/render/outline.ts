import type { Block, Report } from '../report.js';

/** A block that needs no page. */
export type BriefBlock = Exclude<Block, { kind: 'plot' | 'details' }>;

const isBrief = (block: Block): block is BriefBlock => block.kind !== 'plot' && block.kind !== 'details';

/** The sections that a terminal and a pull request show. */
export function briefSections(report: Report, verbose = false): { title: string; blocks: BriefBlock[] }[] {
  return report.sections
    .filter((section) => verbose || !section.pageOnly)
    .map(({ title, blocks }) => ({ title, blocks: blocks.filter(isBrief) }))
    .filter(({ blocks }) => blocks.length > 0);
}

// In backticks, or from the start of a line or a colon to the end of a line that is no sentence.
const COMMAND =
  /`([^`\n]+)`|(?<=^|: )(floor (?:audit|certify|verify|repair|lift|compare|power|items|run|freeze|judge|grade|drift) .+(?<!\S\.)$)/m;

/** Splits a next step into its prose and the commands in it. */
export function splitCommands(step: string): { text: string; isCommand: boolean }[] {
  const parts: (string | undefined)[] = step.split(COMMAND);
  return parts.flatMap((text, index) => (text ? [{ text, isCommand: index % 3 !== 0 }] : []));
}
