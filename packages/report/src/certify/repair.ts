import type { FixName, RepairResult } from '@floor/certify';
import {
  baseName,
  countOf,
  listSome,
  optionName,
  present,
  sentences,
  sumOf,
  withThousands,
} from '@floor/core';
import {
  type Columns,
  details,
  facts,
  list,
  note,
  pageSection,
  paragraph,
  type Part,
  section,
  table,
} from '../blocks.js';
import { DASHED, intervalMarks, linesFor } from '../forest-plot.js';
import { fixed, percent, withInterval } from '../format.js';
import { levelOf } from '../level.js';
import { PALETTE } from '../palette.js';
import type { Block, PlotBlock, Report, Section } from '../report.js';
import { freePoints } from './audit.js';
import { IDS_SHOWN, rowNoun } from './cues.js';
import { describeProbe } from './probes.js';
import { readAs } from './scope.js';

/** Where a repair's files went, and the commands that go on from them. */
export interface RepairPaths {
  worksheet: string;
  applyCommand: string;
  certifyCommand: string;
}

const FIXES: Record<FixName, string> = {
  'white-space': 'levelled white space',
  'trailing-marks': 'levelled trailing marks',
  'first-capitals': 'levelled first capitals',
  copies: 'dropped copies',
  overlap: 'dropped overlap with training',
  'answer-place': 'shuffled the options',
};
const REASONS_SHOWN = 4;

function verdictOf({ before, after, rowsToEdit, level }: RepairResult): Report['verdict'] {
  const label = after.verdict;
  const was = before.blind.accuracy;
  const reader = sentences(
    freePoints(after.blind, label === 'LEAKS'),
    was !== after.blind.accuracy && `On the source it got ${percent(was, 1)}.`,
  );
  const clean = `Nothing was found in the repaired rows by ${levelOf(level)}. ${reader}`;
  if (label === 'CLEAN') return { label, tone: 'good', summary: clean };
  const tooFew =
    'No leak was found in the repaired rows, but they are too few, or have too little wording, to rule a leak out.';
  if (label === 'TOO_SMALL') return { label, tone: 'unsure', summary: tooFew };
  const left =
    rowsToEdit > 0
      ? `${withThousands(rowsToEdit)} of ${countOf(after.n, 'row')} need an edit.`
      : 'The answer’s place still gives it away.';
  return { label, tone: 'bad', summary: `${left} ${reader}` };
}

/** A table of what was changed, and then the rows of each change. */
function changeBlocks(result: RepairResult): Part<Block>[] {
  const { fixes, edits, rekeyed, dropped } = result;
  const changes = [
    ...fixes.map((fix) => ({ ...fix, what: FIXES[fix.name] })),
    { rows: 0, ids: [], ...edits, name: 'worksheet', what: 'your edits' },
    { rows: rekeyed.length, ids: rekeyed.map(({ id }) => id), name: 'rekey', what: 'your new keys' },
    { ...dropped, name: 'drop', what: 'dropped by you' },
  ].filter(({ rows }) => rows > 0);
  const noun = rowNoun(result);
  return [
    table(
      changes,
      { Change: ({ name }) => name, 'What was done': ({ what }) => what, Rows: ({ rows }) => rows },
      2,
    ),
    ...changes.map(({ name, ids }) =>
      details(`The source's ${noun}s for ${name}`, facts([`${noun}s`, listSome(ids, IDS_SHOWN)])),
    ),
  ];
}

function worksheetSection({ reasons }: RepairResult): Part<Section> {
  const rest = reasons.slice(REASONS_SHOWN);
  const others = { cue: countOf(rest.length, 'other cue'), rows: sumOf(rest, ({ rows }) => rows) };
  const shown = present([...reasons.slice(0, REASONS_SHOWN), rest.length && others]);
  return section('The worksheet', table(shown, { 'Chosen for': ({ cue }) => cue, Rows: ({ rows }) => rows }));
}

function standingSection({ before, after }: RepairResult): Part<Section> {
  const steps = Object.entries({ before, after }).map(([name, { blind, ...audit }], line) => {
    return { name, line, ...audit, ...blind, value: blind.accuracy };
  });
  const plot: PlotBlock = {
    kind: 'plot',
    title: 'Blind accuracy',
    caption:
      'How often a reader of the wording alone is right, with a 95% interval. The dashed line is chance.',
    draw: (Plot) => ({
      ...linesFor(steps),
      x: { domain: [0, 1], grid: true, label: 'accuracy' },
      marks: [Plot.ruleX([after.blind.chance], DASHED), intervalMarks(Plot, steps, PALETTE.accent)],
    }),
  };
  const columns: Columns<(typeof steps)[number]> = {
    Audit: ({ name }) => name,
    Verdict: ({ verdict }) => verdict,
    Rows: ({ n }) => n,
    'Blind accuracy': (step) => withInterval(step),
    Chance: ({ chance }) => fixed(chance),
  };
  const worst = paragraph(`The worst probe is now ${describeProbe(after.worst)}.`);
  return pageSection('Before and after', plot, table(steps, columns, 2), worst);
}

function nextStep({ after, rowsToEdit }: RepairResult, paths: RepairPaths): string {
  if (after.verdict === 'CLEAN')
    return `The repair aimed at these tests, so let classifiers that it never saw judge it: \`${paths.certifyCommand}\``;
  if (after.verdict === 'TOO_SMALL') return 'Add rows. An audit of the repaired file says how many it lacks.';
  return rowsToEdit === 0
    ? `Move the options by hand where they name one another, or run without ${optionName('skipFix')}. If your harness shuffles them, say so with ${optionName('shuffled')}.`
    : `Edit the texts in ${paths.worksheet} from the top, keeping each row's meaning and right answer. Then fold the edits in: \`${paths.applyCommand}\``;
}

/** A repair as a person reads it. @internal */
export function repairReport(result: RepairResult, paths: RepairPaths): Report {
  const skipping = note(`Leave a fix out with ${optionName('skipFix')} and its name.`);
  return {
    title: `Repair of ${baseName(result.file)}, round ${result.round}`,
    verdict: verdictOf(result),
    sections: present([
      section('Changes', ...changeBlocks(result), skipping),
      worksheetSection(result),
      readAs(result.before.n, result.described),
      standingSection(result),
    ]),
    warnings: result.warnings,
    next: [nextStep(result, paths)],
  };
}

/** What a person changed in a benchmark, as its card says it. @internal */
export function repairCard(result: RepairResult): Report {
  const { file, rekeyed, dropped } = result;
  const noun = `The source's ${rowNoun(result)}`;
  const keys = table(
    rekeyed,
    { [noun]: ({ id }) => id, 'Old key': ({ from }) => from, 'New key': ({ to }) => to },
    3,
  );
  const summary = 'These rows were written by floor repair. They are not certified.';
  return {
    title: `Changes to ${baseName(file)}`,
    verdict: { label: 'REPAIRED', tone: 'unsure', summary },
    sections: present([
      section('Changes', changeBlocks(result)[0]),
      section('New keys', keys),
      section(`${noun}s that were dropped`, list(dropped.ids)),
    ]),
    warnings: [],
    next: [],
  };
}
