import { countOf, listSome, optionName, present, sentences, withThousands } from '@floor/core';
import type { JudgeResult, SystemResult } from '@floor/judge-metrics';
import { type Columns, note, paragraph, type Part, section, table } from '../blocks.js';
import { fixed, percent, withInterval } from '../format.js';
import type { Report, Section } from '../report.js';
import { verdictOnJudge } from './people.js';
import { floorText, type Labeller, METRIC_NAMES, spanOf, titleOf } from './wording.js';

export const standing = ({ human, floorAdjusted, mean, winRate }: SystemResult): number =>
  (human?.floorAdjusted ?? human?.mean ?? human?.winRate)?.value ??
  floorAdjusted?.value ??
  mean ??
  winRate?.value ??
  -Infinity;

function headline(system: SystemResult, name: string, { scale }: JudgeResult): string {
  const { items, unscored, reference, human, meanInterval } = system;
  const { floorAdjusted, raw, winRate } = human ?? system;
  const mean = human ? human.mean : meanInterval && { ...meanInterval, value: system.mean! };
  const basis =
    unscored > 0 ? `, on only ${withThousands(items)} of ${countOf(items + unscored, 'item')}` : '';
  if (floorAdjusted) {
    return `${name} earns ${withInterval(floorAdjusted)} of the reference's score above the minimum${basis}. The raw ratio is ${fixed(raw?.value)}.`;
  }
  if (mean !== null)
    return `${name} averages ${withInterval(mean)} on a scale from ${scale!.min} to ${scale!.max}${basis}.`;
  if (!winRate) return `${name} has no scored item.`;
  const against = name === system.name ? ` against ${reference ?? 'the reference'}` : '';
  return `${name} has a win rate of ${withInterval(winRate)}${against}${basis}.`;
}

/** The system that the summary speaks of. Systems with different judges or references are not ranked. */
function spokenFor(systems: readonly SystemResult[]): { lead: string; system: SystemResult } {
  const first = systems[0]!;
  if (systems.length === 1) return { lead: '', system: first };
  if (systems.some(({ judge, reference }) => judge !== first.judge || reference !== first.reference)) {
    return { lead: `First of ${systems.length} results: `, system: first };
  }
  const system = systems.reduce((a, b) => (standing(b) > standing(a) ? b : a));
  return { lead: `Highest of ${systems.length}: `, system };
}

export function verdictOf(result: JudgeResult, label: Labeller): Report['verdict'] {
  const { systems, bar, plan } = result;
  const broken = sentences(...(plan?.violations ?? []).map(({ message }) => message));
  if (result.verdict === 'PLAN_BROKEN') return { label: 'PLAN BROKEN', tone: 'bad', summary: broken };
  const candidates = systems.filter(({ role }) => role === 'candidate');
  const missed = candidates.filter((system) => system.bar?.met === false);
  const { lead, system } = spokenFor(
    missed.length > 0 ? missed : candidates.length > 0 ? candidates : systems,
  );
  const isGamed = result.warnings.some(({ code }) => code === 'floor_rewarded');
  const corrected = system.human ? `${lead ? 'c' : 'C'}orrected by people's labels, ` : '';
  const summary = sentences(
    lead + corrected + headline(system, label(system), result),
    system.human && verdictOnJudge(system.human),
    ...(system.bar?.doubts ?? []),
    isGamed &&
      system.bestFloor &&
      `The judge rewards an answer that knows nothing: ${floorText(system.bestFloor)}.`,
  );
  if (!bar) return { label: 'MEASURED', tone: 'unsure', summary };

  const names = listSome((missed.length > 0 ? missed : candidates).map(label), 3);
  const outcome = `The ${METRIC_NAMES[bar.metric]} bar of ${bar.value} is ${missed.length > 0 ? 'missed' : 'met'} by ${names}.`;
  return missed.length > 0
    ? { label: 'BAR MISSED', tone: 'bad', summary: `${outcome} ${summary}` }
    : { label: 'BAR MET', tone: 'good', summary: `${outcome} ${summary}` };
}

export function barSection({ systems, bar }: JudgeResult, label: Labeller): Part<Section> {
  if (!bar) return false;
  const rows = systems.flatMap((system) => system.bar?.checks.map((check) => ({ system, ...check })) ?? []);
  const columns: Columns<(typeof rows)[number]> = {
    System: ({ system }) => label(system),
    Set: ({ set }) => set,
    Items: ({ items }) => items,
    Unscored: ({ unscored }) => unscored > 0 && unscored,
    [titleOf(bar.metric)]: (check) => withInterval(check),
    Bar: ({ met }) => (met ? 'met' : 'missed'),
    'Items needed': ({ met, items, itemsNeeded }) =>
      !met && itemsNeeded !== null && itemsNeeded > items && `about ${withThousands(itemsNeeded)}`,
  };
  const shares = systems.flatMap((system) => system.bar?.freeShare ?? []);
  const free = paragraph(
    shares.length > 0 && `Declining gets ${spanOf(shares, percent)} of this bar for free.`,
  );
  const doubts = systems.flatMap((system) =>
    (system.bar?.doubts ?? []).map((doubt) => paragraph(`No bar is met by ${label(system)}: ${doubt}`)),
  );
  const rule = `The low end of the ${bar.interval} interval must be above ${bar.value}, with unscored items at their worst. It allows for failures too rare to have been seen.`;
  return section('The bar', table(rows, columns, 2), ...doubts, free, note(rule));
}

export function nextSteps({ systems, verdict, plan, bar, inputs }: JudgeResult): string[] {
  const codes = new Set(plan?.violations.map(({ code }) => code));
  const has = (test: (system: SystemResult) => unknown) => systems.some(test);
  const open = systems.flatMap(({ human, bar: own }) =>
    (own?.checks ?? [])
      .filter(({ met, high, labelsNeeded }) => !met && high! > bar!.value && labelsNeeded !== undefined)
      .map(({ labelsNeeded }) => ({ needed: labelsNeeded, has: human!.items })),
  );
  const [settling] = open
    .flatMap(({ needed, has: now }) => (needed ? { needed: Math.max(needed, now + 10), now } : []))
    .sort((a, b) => b.needed - a.needed);
  return present([
    settling &&
      `About ${countOf(settling.needed - settling.now, 'more label')} would settle the bar: give ${optionName('emitSample', 'more.csv')} and ${optionName('sampleSize', settling.needed)}.`,
    open.length > 0 &&
      !settling &&
      'The score is too near the bar for labels of these items to settle it. Judge more items.',
    codes.has('lock_edited') && 'Restore the lock from version control.',
    codes.has('plan_edited') && 'Undo the edit, or record it: `floor freeze plan FILE --addendum REASON`',
    codes.has('flag_contradicts_plan') && 'Leave out the option: the plan sets it.',
    codes.has('plan_not_followed') && 'Judge what the plan asks for, or change the plan with an addendum.',
    has(({ incompleteItems }) => incompleteItems.length) &&
      (inputs.some(({ grading }) => grading)
        ? 'Ask again for the failed and missing judgments: `floor grade ANSWERS --retry-errors`, with the same judge and log.'
        : 'Judge the failed items again. The JSON lists them under "incompleteItems".'),
    verdict === 'BAR_MISSED' &&
      has(({ bar }) => bar?.checks.some(({ unscored }) => unscored > 0)) &&
      `If a system was meant to be judged on only some items or runs, say so with ${optionName('subset')}.`,
    systems.length > 0 &&
      !has(({ human }) => human) &&
      `Check the judge against people: ${optionName('emitSample', 'to-label.csv')} writes a sheet to label.`,
    has(({ mean, referenceMean }) => mean !== null && referenceMean === null) &&
      `For ratios, name the system to measure against with ${optionName('reference')}.`,
    has(({ raw, decline }) => raw && !decline) &&
      `Give what declining earns with ${optionName('decline')}, or measure it by having refusals judged too: \`floor grade ANSWERS\``,
    verdict === 'MEASURED' &&
      has(({ raw }) => raw) &&
      `To gate on the result, give ${optionName('bar')}, or fix the bar beforehand: \`floor freeze plan FILE\``,
  ]);
}
