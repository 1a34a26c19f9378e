import type { FixName, RepairResult } from '@floor/certify';
import { baseName, countOf, listSome, optionName, withThousands } from '@floor/core';
import { fixed, percent } from '../format.js';
import { levelOf } from '../level.js';
import { PALETTE } from '../palette.js';
import type { PlotBlock, Report, Section } from '../report.js';
import { table } from '../table.js';
import { freePoints } from './audit.js';
import { rowNoun } from './cues.js';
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
const IDS_LISTED = 2000;

function verdictOf({ before, after, rowsToEdit, level }: RepairResult): Report['verdict'] {
  const was =
    before.blind.accuracy === after.blind.accuracy
      ? ''
      : ` On the source it got ${percent(before.blind.accuracy, 1)}.`;
  const reader = freePoints(after.blind, after.verdict === 'LEAKS') + was;
  if (after.verdict === 'CLEAN')
    return {
      label: 'CLEAN',
      tone: 'good',
      summary: `Nothing was found in the repaired rows by ${levelOf(level)}. ${reader}`,
    };
  if (after.verdict === 'TOO_SMALL')
    return {
      label: 'TOO_SMALL',
      tone: 'unsure',
      summary:
        'No leak was found in the repaired rows, but they are too few, or have too little wording, to rule a leak out.',
    };
  const left =
    rowsToEdit > 0
      ? `${withThousands(rowsToEdit)} of ${countOf(after.n, 'row')} need an edit.`
      : 'The answer’s place still gives it away.';
  return { label: 'LEAKS', tone: 'bad', summary: `${left} ${reader}` };
}

function blindPlot({ before, after }: RepairResult): PlotBlock {
  const rows = Object.entries({ before, after }).map(([step, { blind }]) => ({ step, ...blind }));
  return {
    kind: 'plot',
    title: 'Blind accuracy',
    caption:
      'How often a reader of the wording alone is right, with a 95% interval. The dashed line is chance.',
    draw: (Plot) => ({
      height: 120,
      marginLeft: 60,
      marginBottom: 40,
      x: { domain: [0, 1], grid: true, label: 'accuracy' },
      y: { domain: ['before', 'after'], label: null, tickSize: 0 },
      marks: [
        Plot.ruleX([after.blind.chance], { strokeDasharray: '4 3' }),
        Plot.ruleY(rows, { y: 'step', x1: 'low', x2: 'high', stroke: PALETTE.accent, strokeWidth: 2 }),
        Plot.dot(rows, { y: 'step', x: 'accuracy', fill: PALETTE.accent, r: 4 }),
      ],
    }),
  };
}

function standingSection(result: RepairResult): Section {
  const rows = (['before', 'after'] as const).map((step) => {
    const { verdict, n, blind } = result[step];
    return [
      step,
      verdict,
      withThousands(n),
      `${fixed(blind.accuracy)} [${fixed(blind.low)}, ${fixed(blind.high)}]`,
      fixed(blind.chance),
    ];
  });
  return {
    title: 'Before and after',
    pageOnly: true,
    blocks: [
      blindPlot(result),
      table(['Audit', 'Verdict', 'Rows', 'Blind accuracy', 'Chance'], rows, 2),
      { kind: 'text', text: `The worst probe is now ${describeProbe(result.after.worst)}.` },
    ],
  };
}

function changeSections(result: RepairResult): Section[] {
  const { fixes, edits, rekeyed, dropped } = result;
  const changes = [
    ...fixes.map((fix) => ({ ...fix, what: FIXES[fix.name] })),
    { rows: 0, ids: [], ...edits, name: 'worksheet', what: 'your edits' },
    { rows: rekeyed.length, ids: rekeyed.map(({ id }) => id), name: 'rekey', what: 'your new keys' },
    { ...dropped, name: 'drop', what: 'dropped by you' },
  ].filter(({ rows }) => rows > 0);
  if (changes.length === 0) return [];
  const noun = rowNoun(result);
  const rows = changes.map(({ name, what, rows: count }) => [name, what, withThousands(count)]);
  const lists = changes.map(({ name, ids }) => ({
    kind: 'details' as const,
    summary: `The source's ${noun}s for ${name}`,
    blocks: [
      {
        kind: 'facts' as const,
        facts: [[`${noun}s`, listSome(ids, IDS_LISTED)] satisfies [string, string]],
      },
    ],
  }));
  const note = { kind: 'note', text: `Leave a fix out with ${optionName('skipFix')} and its name.` } as const;
  return [
    { title: 'Changes', blocks: [table(['Change', 'What was done', 'Rows'], rows, 2), ...lists, note] },
  ];
}

function worksheetSections({ reasons }: RepairResult): Section[] {
  if (reasons.length === 0) return [];
  const rest = reasons.slice(REASONS_SHOWN);
  const rows = reasons.slice(0, REASONS_SHOWN).map(({ cue, rows: count }) => [cue, withThousands(count)]);
  if (rest.length > 0)
    rows.push([
      countOf(rest.length, 'other cue'),
      withThousands(rest.reduce((total, each) => total + each.rows, 0)),
    ]);
  return [{ title: 'The worksheet', blocks: [table(['Chosen for', 'Rows'], rows)] }];
}

function nextSteps(
  { after, rowsToEdit }: RepairResult,
  { worksheet, applyCommand, certifyCommand }: RepairPaths,
): string[] {
  if (after.verdict === 'CLEAN')
    return [
      `The repair aimed at these tests, so let classifiers that it never saw judge it: \`${certifyCommand}\``,
    ];
  if (after.verdict === 'TOO_SMALL')
    return ['Add rows. An audit of the repaired file says how many it lacks.'];
  if (rowsToEdit === 0) {
    return [
      `Move the options by hand where they name one another, or run without ${optionName('skipFix')}. If your harness shuffles them, say so with ${optionName('shuffled')}.`,
    ];
  }
  return [
    `Edit the texts in ${worksheet} from the top, keeping each row's meaning and right answer. Then fold the edits in: \`${applyCommand}\``,
  ];
}

/** A repair as a person reads it. @internal */
export function repairReport(result: RepairResult, paths: RepairPaths): Report {
  return {
    title: `Repair of ${baseName(result.file)}, round ${result.round}`,
    verdict: verdictOf(result),
    sections: [
      ...changeSections(result),
      ...worksheetSections(result),
      readAs(result.before.n, result.described),
      standingSection(result),
    ],
    warnings: result.warnings,
    next: nextSteps(result, paths),
  };
}

/** What a person changed in a benchmark, as its card says it. @internal */
export function repairCard(result: RepairResult): Report {
  const { file, rekeyed, dropped } = result;
  const noun = rowNoun(result);
  const keys = table(
    [`The source's ${noun}`, 'Old key', 'New key'],
    rekeyed.map(({ id, from, to }) => [id, from, to]),
    3,
  );
  return {
    title: `Changes to ${baseName(file)}`,
    verdict: {
      label: 'REPAIRED',
      tone: 'unsure',
      summary: 'These rows were written by floor repair. They are not certified.',
    },
    sections: [
      ...changeSections(result).map(({ title, blocks }) => ({ title, blocks: blocks.slice(0, 1) })),
      { title: 'New keys', blocks: rekeyed.length > 0 ? [keys] : [] },
      {
        title: `The source's ${noun}s that were dropped`,
        blocks: dropped.rows > 0 ? [{ kind: 'list', items: dropped.ids }] : [],
      },
    ],
    warnings: [],
    next: [],
  };
}
