import { type Speller, spellOptions, type Warning } from '@floor/core';
import type { Block, Report } from '@floor/report';
import { parseCommandLine, type ParsedCommand } from './command-line.js';
import type { Outcome } from './outcome.js';

/** How a front end words a command that a next step gives. Undefined leaves it as it is. */
export type CommandSpeller = (command: ParsedCommand) => string | undefined;

// In backticks, or from a colon to the end.
const COMMAND = /`(floor [^`\n]+)`|(?<=: )floor .+$/g;

const spellCommands = (step: string, spell: CommandSpeller): string =>
  step.replace(COMMAND, (mention, quoted?: string) => spell(parseCommandLine(quoted ?? mention)) ?? mention);

const spelledWarnings = (warnings: readonly Warning[], spell: Speller): Warning[] =>
  warnings.map((warning) => ({ ...warning, message: spellOptions(warning.message, spell) }));

/** Only Floor's own prose: tables, quotes and commands hold users' text. */
function spelledBlock(block: Block, spell: Speller): Block {
  if (block.kind === 'text' || block.kind === 'note')
    return { ...block, text: spellOptions(block.text, spell) };
  if (block.kind === 'list') return { ...block, items: block.items.map((item) => spellOptions(item, spell)) };
  if (block.kind !== 'details') return block;
  return { ...block, blocks: block.blocks.map((inner) => spelledBlock(inner, spell)) };
}

export function spelledReport(report: Report, spell: Speller, spellCommand?: CommandSpeller): Report {
  return {
    ...report,
    verdict: { ...report.verdict, summary: spellOptions(report.verdict.summary, spell) },
    sections: report.sections.map((section) => ({
      ...section,
      blocks: section.blocks.map((block) => spelledBlock(block, spell)),
    })),
    warnings: spelledWarnings(report.warnings, spell),
    next: report.next.map((step) =>
      spellOptions(spellCommand ? spellCommands(step, spellCommand) : step, spell),
    ),
  };
}

/** An outcome with each option that it names written as a front end writes it: a flag, or a control's label. */
export function spelledOutcome(outcome: Outcome, spell: Speller): Outcome {
  const { format, warnings } = outcome.result as { format?: string; warnings?: Warning[] };
  // A certificate is the same wherever it was made, and a digest covers its warnings.
  const isFixed = !warnings || format?.startsWith('floor-certificate/');
  return {
    ...outcome,
    result: isFixed ? outcome.result : { ...outcome.result, warnings: spelledWarnings(warnings, spell) },
    report: spelledReport(outcome.report, spell),
  };
}
