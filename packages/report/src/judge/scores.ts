import { countOf, groupBy, withThousands } from '@floor/core';
import type { JudgeResult, Summary, SystemResult } from '@floor/judge-metrics';
import { fixed, percent, withInterval } from '../format.js';
import type { Block, Section } from '../report.js';
import { type Column, noted, sparseTable } from './blocks.js';
import { meansPlot, scalesPlot, verdictsPlot } from './plots.js';
import { standing } from './verdict.js';
import { countsText, floorText, type Labeller, METRICS, RATIOS, spanOf, titleOf } from './wording.js';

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

function bestFloorNotes({ systems }: JudgeResult): Block[] {
  if (systems.filter(({ role }) => role === 'floor').length < 2) return [];
  const texts = systems.flatMap(({ bestFloor }) =>
    bestFloor ? `The best floor: ${floorText(bestFloor)}.` : [],
  );
  return [...new Set(texts)].map((text) => ({ kind: 'text', text }));
}

const bestFirst = ({ systems }: JudgeResult): SystemResult[] =>
  systems.toSorted((a, b) => standing(b) - standing(a) || 0);
const hasRatios = ({ systems }: JudgeResult): boolean =>
  systems.some(({ referenceMean }) => referenceMean !== null);
const hasLabels = ({ systems }: JudgeResult): boolean => systems.some(({ human }) => human);

/** Each system's share of the reference's score. */
export function scoresSection(result: JudgeResult, label: Labeller): Section {
  const ratios = RATIOS.map((ratio): Column<SystemResult> => [
    titleOf(ratio),
    (system) => withInterval(system[ratio]),
    true,
  ]);
  const terms =
    "Raw is a system's points over the reference's. Floor-adjusted counts only points above the scale's minimum, and above-decline only those above what declining earns.";
  return {
    title: `Against the reference${hasLabels(result) ? ', by the judge alone' : ''}`,
    pageOnly: hasLabels(result),
    blocks: [
      ...scalesPlot(result, label),
      ...noted(
        hasRatios(result) ? sparseTable(bestFirst(result), [['System', label], ...ratios]) : [],
        terms,
      ),
      ...declineNotes(result),
      ...bestFloorNotes(result),
    ],
  };
}

export function verdictsSection(result: JudgeResult, label: Labeller): Section {
  const withheld = result.systems.find(({ length }) => length?.withheld)?.length!.withheld;
  return {
    title: hasLabels(result) ? 'By the judge alone' : 'Scores',
    pageOnly: hasLabels(result),
    blocks: [
      ...meansPlot(result, label),
      ...verdictsPlot(result, label),
      ...sparseTable(bestFirst(result), [
        ['System', label],
        ['Items', itemsText],
        ['Mean', (system) => (hasRatios(result) ? fixed(system.mean) : meanText(system))],
        ['Adequate', ({ shareAdequate }) => percent(shareAdequate)],
        ['Win/tie/loss', countsText],
        ['Win rate', ({ winRate }) => withInterval(winRate)],
        ['At equal length', ({ lengthControlled }) => withInterval(lengthControlled)],
      ]),
      ...(withheld
        ? [{ kind: 'note' as const, text: `There is no figure at equal length: ${withheld}.` }]
        : []),
    ],
  };
}

export function boundsSection({ systems }: JudgeResult, label: Labeller): Section {
  const range = (bounds?: { low: number; high: number | null } | null) =>
    bounds ? `${fixed(bounds.low)} to ${fixed(bounds.high)}` : 'n/a';
  const blocks = sparseTable(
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

export function importSection({ systems }: JudgeResult, label: Labeller): Section {
  const rows = systems.flatMap((system) =>
    system.toolFigures
      .filter(({ file }, index, all) => file !== all[index - 1]?.file)
      .map((figure) => ({ system, ...figure })),
  );
  const blocks = sparseTable(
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
