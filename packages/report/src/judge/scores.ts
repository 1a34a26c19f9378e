import { countOf, groupBy, listSome, withThousands } from '@floor/core';
import type { Difference, JudgeResult, Summary, SystemResult } from '@floor/judge-metrics';
import { fixed, percent, signed, withInterval } from '../format.js';
import type { Block, Section } from '../report.js';
import { meansPlot, scalesPlot, verdictsPlot } from './plots.js';
import {
  capitalised,
  type Column,
  countsText,
  type Labeller,
  METRIC_NAMES,
  noted,
  RATIOS,
  spanOf,
  table,
} from './wording.js';

const METRICS = [...RATIOS, 'mean', 'winRate'] as const;
const MOST_DIFFERENCES_IN_BRIEF = 6;

const titleOf = (metric: keyof typeof METRIC_NAMES) => capitalised(METRIC_NAMES[metric]);

const itemsText = ({ items, unscored }: SystemResult) =>
  withThousands(items) + (unscored > 0 ? ` of ${withThousands(items + unscored)}` : '');

const meanText = ({ mean, meanInterval }: Summary) =>
  withInterval(mean === null ? null : { value: mean, low: null, high: null, ...meanInterval });

/** One sentence for each source of a decline floor. Its ratios vary with each system's reference scores. */
function declineNotes({ systems }: JudgeResult): Block[] {
  const floors = systems.flatMap(({ decline, role }) => (decline && role === 'candidate' ? [decline] : []));
  const byOrigin = groupBy(floors, ({ source, system, answers }) =>
    source === 'given'
      ? 'as given'
      : `measured on ${countOf(answers!, 'answer')} ${system === null ? 'marked as declined' : `of ${system}`}`,
  );
  return [...byOrigin].map(([origin, group]) => {
    const raw = spanOf(
      group.map((floor) => floor.raw.value),
      fixed,
    );
    const adjusted = spanOf(
      group.flatMap((floor) => floor.floorAdjusted ?? []),
      fixed,
    );
    return {
      kind: 'text',
      text: `Declining everything earns ${raw} raw and ${adjusted} floor-adjusted, ${origin}.`,
    };
  });
}

export function scoresSection(result: JudgeResult, label: Labeller): Section {
  const { systems } = result;
  const hasRatios = systems.some(({ referenceMean }) => referenceMean !== null);
  const ratios = RATIOS.map((ratio): Column<SystemResult> => [
    titleOf(ratio),
    (s) => withInterval(s[ratio]),
    true,
  ]);
  return {
    title: 'Scores',
    blocks: [
      ...scalesPlot(result, label),
      ...meansPlot(result, label),
      ...(hasRatios ? table(systems, [['System', label], ...ratios]) : []),
      ...declineNotes(result),
      ...verdictsPlot(result, label),
      ...table(systems, [
        ['System', label],
        ['Items', itemsText],
        ['Mean', (system) => (hasRatios ? fixed(system.mean) : meanText(system))],
        ['Adequate', ({ shareAdequate }) => percent(shareAdequate)],
        ['Win/tie/loss', countsText],
        ['Win rate', ({ winRate }) => withInterval(winRate)],
      ]),
    ],
  };
}

export function boundsSection({ systems }: JudgeResult, label: Labeller): Section {
  const range = (bounds?: { low: number; high: number | null } | null) =>
    bounds ? `${fixed(bounds.low)} to ${fixed(bounds.high)}` : 'n/a';
  const blocks = table(
    systems.filter(({ bounds }) => bounds),
    [
      ['System', label],
      ['Failed', ({ incompleteItems }) => withThousands(incompleteItems.length)],
      ...METRICS.map((metric): Column<SystemResult> => [
        titleOf(metric),
        ({ bounds }) => range(bounds?.[metric]),
      ]),
    ],
  );
  return {
    title: 'Failed judgments',
    blocks: noted(blocks, 'Each figure with the missing judgments at their worst and at their best.'),
  };
}

export function differencesSection({ differences }: JudgeResult, label: Labeller): Section {
  const pair = ({ first, second, ...rest }: Difference) => `${first} − ${label({ name: second, ...rest })}`;
  const column = (metric: (typeof METRICS)[number]): Column<Difference> => [
    titleOf(metric),
    (difference) => withInterval(difference[metric], signed),
  ];
  const brief = table(differences.slice(0, MOST_DIFFERENCES_IN_BRIEF), [
    ['Systems', pair],
    ...[...new Set(differences.map(({ metric }) => metric))].map(column),
    ['Distinct', ({ distinct }) => (distinct ? 'yes' : 'no')],
    ['Items needed', ({ distinct, itemsNeeded }) => (distinct ? '' : neededText(itemsNeeded))],
  ]);
  const more = differences.length - MOST_DIFFERENCES_IN_BRIEF;
  const full = table(differences, [
    ['Systems', pair],
    ['Items', ({ items }) => withThousands(items)],
    ...METRICS.map(column),
  ]);
  const widened = table(differences, [
    ['Systems', pair],
    ...RATIOS.map((ratio): Column<Difference> => [
      `${titleOf(ratio)}, common-mode`,
      ({ commonMode }) => withInterval(commonMode?.[ratio], signed),
    ]),
  ]);
  const note = [
    'Paired on shared items.',
    differences.length > 1 && 'The intervals are not adjusted for the number of pairs.',
    more > 0 && `The page and the JSON have ${countOf(more, 'more pair')}.`,
  ];
  const details: Block[] =
    full.length > 0
      ? [{ kind: 'details', summary: 'Every pair on every scale', blocks: [...full, ...widened] }]
      : [];
  return { title: 'Differences', blocks: [...noted(brief, note.filter(Boolean).join(' ')), ...details] };
}

const neededText = (needed: number | null) =>
  needed === null ? 'out of reach' : `about ${withThousands(needed)}`;

export function runsSection({ systems, bar }: JudgeResult, label: Labeller): Section {
  const ratio = bar?.metric ?? 'floorAdjusted';
  const compared = systems.filter(({ role }) => role !== 'reference');
  const widened = table(
    compared.filter(({ commonMode, runs, winRate }) => commonMode ?? (runs.length > 1 && winRate)),
    [
      ['System', label],
      ['Runs', ({ runs }) => withThousands(runs.length)],
      ['Win/tie/loss by run', ({ runs }) => listSome(runs.map(countsText), 3)],
      ['SD between runs', ({ commonMode }) => fixed(commonMode?.[ratio]?.sigma)],
      [`${titleOf(ratio)}, common-mode`, ({ commonMode }) => withInterval(commonMode?.[ratio])],
    ],
  );
  const runs = compared.flatMap((system) =>
    system.runs.length > 1 ? system.runs.map((run) => ({ system, ...run })) : [],
  );
  const byRun = table(
    runs,
    [
      ['System', ({ system }) => label(system)],
      ['Run', ({ run }) => run],
      ...METRICS.map((metric): Column<(typeof runs)[number]> => [
        titleOf(metric),
        (run) => fixed(run[metric]),
      ]),
      ['Win/tie/loss', countsText],
    ],
    2,
  );
  return {
    title: 'Runs',
    blocks: [
      ...noted(
        widened,
        'The common-mode interval adds noise that a whole run shares. The item interval leaves that out.',
      ),
      ...(byRun.length > 0 ? [{ kind: 'details' as const, summary: 'Each run', blocks: byRun }] : []),
    ],
  };
}

export function categoriesSection({ systems }: JudgeResult, label: Labeller): Section {
  const rows = systems
    .filter(({ role }) => role !== 'reference')
    .flatMap((system) => system.categories.map((category) => ({ system, ...category })));
  return {
    title: 'Categories',
    pageOnly: true,
    blocks: table(
      rows,
      [
        ['System', ({ system }) => label(system)],
        ['Category', ({ category }) => category ?? '(none)'],
        ['Items', ({ items }) => withThousands(items)],
        ['Floor-adjusted', ({ floorAdjusted }) => withInterval(floorAdjusted)],
        ['Raw', ({ raw }) => fixed(raw?.value)],
        ['Above-decline', ({ aboveDecline }) => fixed(aboveDecline?.value)],
        ['Mean', ({ mean }) => fixed(mean)],
        ['Win/tie/loss', countsText],
      ],
      2,
    ),
  };
}

export function importSection({ systems }: JudgeResult, label: Labeller): Section {
  const rows = systems.flatMap((system) =>
    system.toolFigures
      .filter(({ file }, index, all) => file !== all[index - 1]?.file)
      .map((figure) => ({ system, ...figure })),
  );
  const blocks = table(
    rows,
    [
      ['System', ({ system }) => label(system)],
      ['Figure', ({ tool, name }) => `${tool} ${name}`],
      ['Value', ({ value }) => fixed(value, value !== null && value > 10 ? 2 : 4), true],
      ['Counted', ({ n }) => withThousands(n)],
    ],
    2,
  );
  return {
    title: "The tool's own figure",
    blocks: noted(
      blocks,
      'Worked out by the rule of the tool that wrote the file, so that you can check the import.',
    ),
  };
}
