import { countOf, groupBy, withThousands } from '@floor/core';
import type { JudgeResult, Metric, SystemResult } from '@floor/judge-metrics';
import { type Columns, folded, note, paragraph, type Part, section, table } from '../blocks.js';
import { fixed, MISSING, percent, withInterval } from '../format.js';
import type { Block, Section } from '../report.js';
import { meansPlot, scalesPlot, verdictsPlot } from './plots.js';
import { standing } from './verdict.js';
import { countsText, floorText, type Labeller, metricColumns, METRICS, RATIOS, spanOf } from './wording.js';

const itemsText = ({ items, unscored }: SystemResult) =>
  withThousands(items) + (unscored > 0 ? ` of ${withThousands(items + unscored)}` : '');

/** One sentence for each source of a decline floor. Its ratios vary with each system's reference scores. */
function declineNotes({ systems }: JudgeResult): Part<Block>[] {
  const floors = systems.flatMap(({ decline, role }) => (decline && role === 'candidate' ? [decline] : []));
  const byOrigin = groupBy(floors, ({ source, system, answers }) =>
    source === 'given'
      ? 'as given'
      : `measured on ${countOf(answers!, 'answer')} ${system === null ? 'marked as declined' : `of ${system}`}`,
  );
  return [...byOrigin].map(([origin, group]) => {
    const raw = group.map((floor) => floor.raw.value);
    const adjusted = group.flatMap((floor) => floor.floorAdjusted ?? []);
    return paragraph(
      `Declining everything earns ${spanOf(raw)} raw and ${spanOf(adjusted)} floor-adjusted, ${origin}.`,
    );
  });
}

function bestFloorNotes({ systems }: JudgeResult): Part<Block>[] {
  if (systems.filter(({ role }) => role === 'floor').length < 2) return [];
  const texts = systems.map(({ bestFloor }) => bestFloor && `The best floor: ${floorText(bestFloor)}.`);
  return [...new Set(texts)].map((text) => paragraph(text));
}

const bestFirst = ({ systems }: JudgeResult): SystemResult[] =>
  systems.toSorted((a, b) => standing(b) - standing(a) || 0);
const hasRatios = ({ systems }: JudgeResult): boolean =>
  systems.some(({ referenceMean }) => referenceMean !== null);
const hasLabels = ({ systems }: JudgeResult): boolean => systems.some(({ human }) => human);

/** Each system's share of the reference's score. */
export function scoresSection(result: JudgeResult, label: Labeller): Part<Section> {
  const columns = metricColumns(RATIOS, (system: SystemResult, ratio) => withInterval(system[ratio]));
  const ratios =
    hasRatios(result) && table(bestFirst(result), { System: label, ...columns }, 1, Object.keys(columns));
  const terms =
    "Raw is a system's points over the reference's. Floor-adjusted counts only points above the scale's minimum, and above-decline only those above what declining earns.";
  const title = `Against the reference${hasLabels(result) ? ', by the judge alone' : ''}`;
  const remarks = [ratios && note(terms), ...declineNotes(result), ...bestFloorNotes(result)];
  return folded(section(title, scalesPlot(result, label), ratios, ...remarks), hasLabels(result));
}

export function verdictsSection(result: JudgeResult, label: Labeller): Part<Section> {
  const withheld = result.systems.find(({ length }) => length?.withheld)?.length!.withheld;
  const scores = table(bestFirst(result), {
    System: label,
    Items: itemsText,
    Mean: ({ mean: value, meanInterval }) =>
      hasRatios(result) ? fixed(value) : withInterval({ value, ...meanInterval }),
    Adequate: ({ shareAdequate }) => percent(shareAdequate),
    'Win/tie/loss': countsText,
    'Win rate': ({ winRate }) => withInterval(winRate),
    'At equal length': ({ lengthControlled }) => withInterval(lengthControlled),
  });
  const title = hasLabels(result) ? 'By the judge alone' : 'Scores';
  const lacking = note(withheld && `There is no figure at equal length: ${withheld}.`);
  const plots = [meansPlot(result, label), verdictsPlot(result, label)];
  return folded(section(title, ...plots, scores, lacking), hasLabels(result));
}

export function boundsSection({ systems }: JudgeResult, label: Labeller): Part<Section> {
  const range = ({ bounds }: SystemResult, metric: Metric): string =>
    bounds?.[metric] ? `${fixed(bounds[metric].low)} to ${fixed(bounds[metric].high)}` : MISSING;
  const failed = systems.filter(({ bounds }) => bounds);
  const ranges = table(failed, {
    System: label,
    Failed: ({ incompleteItems }) => incompleteItems.length,
    ...metricColumns(METRICS, range),
  });
  const terms = note('Each figure with the missing judgments at their worst and at their best.');
  return section('Failed judgments', ranges, terms);
}

export function importSection({ systems }: JudgeResult, label: Labeller): Part<Section> {
  const rows = systems.flatMap((system) =>
    system.toolFigures
      .filter(({ file }, index, all) => file !== all[index - 1]?.file)
      .map((figure) => ({ system, ...figure })),
  );
  const columns: Columns<(typeof rows)[number]> = {
    System: ({ system }) => label(system),
    Figure: ({ tool, name }) => `${tool} ${name}`,
    Value: ({ value }) => fixed(value, value !== null && value > 10 ? 2 : 4),
    Counted: ({ n }) => n,
  };
  const terms = 'Worked out by the rule of the tool that wrote the file, so that you can check the import.';
  return section("The tool's own figure", table(rows, columns, 2, ['Value']), note(terms));
}
