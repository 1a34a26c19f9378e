import { withThousands } from '@floor/core';
import type { HumanCheck, JudgeResult, SystemResult } from '@floor/judge-metrics';
import { signed, withInterval } from '../format.js';
import { nameAxis } from '../name-axis.js';
import { PALETTE } from '../palette.js';
import type { PlotBlock, Section } from '../report.js';
import { noted, sparseTable } from './blocks.js';
import type { Labeller } from './wording.js';

type Labelled = SystemResult & { human: HumanCheck };

const KINDS = [
  {
    label: 'The judge',
    color: PALETTE.muted,
    of: ({ human, mean, meanInterval, winRate }: Labelled) =>
      human.metric === 'mean' ? { value: mean, ...meanInterval } : winRate,
  },
  { label: 'Corrected', color: PALETTE.accent, of: ({ human }: Labelled) => human[human.metric] },
  { label: 'Labels alone', color: PALETTE.second, of: ({ human }: Labelled) => human.labelsOnly },
];

const peoplePlot = (systems: readonly Labelled[], label: Labeller): PlotBlock => ({
  kind: 'plot',
  title: 'The judge beside people',
  caption:
    "Each system's score by the judge, corrected by people's labels, and by the labels alone, with 95% intervals.",
  legend: KINDS,
  draw: (Plot) => ({
    ...nameAxis(systems.map(label)),
    height: 40 + 54 * systems.length,
    x: { grid: true, nice: true, label: null },
    marks: KINDS.flatMap(({ color, of }, kind) => {
      const [points, place] = [
        systems.map((system, row) => ({ row, ...of(system) })),
        { y: 'row', dy: 13 * (kind - 1) },
      ];
      return [
        Plot.ruleY(points, { ...place, x1: 'low', x2: 'high', stroke: color, strokeWidth: 3 }),
        Plot.dot(points, { ...place, x: 'value', fill: color, r: 4.5 }),
      ];
    }),
  }),
});

/** The corrected scores, and how the judge errs on each system. */
export function peopleSection({ systems: all }: JudgeResult, label: Labeller): Section {
  const systems = all
    .filter((system): system is Labelled => system.human !== null)
    .sort((a, b) => b.human[b.human.metric]!.value - a.human[a.human.metric]!.value);
  const share = ({ answers, of }: HumanCheck['falsePasses']): string => `${answers} of ${of}`;
  const scores = sparseTable(systems, [
    ['System', label],
    ['Corrected [95%]', ({ human }) => withInterval(human[human.metric])],
    ['Labels alone', ({ human }) => withInterval(human.labelsOnly)],
    ['Labels', ({ human }) => withThousands(human.items)],
    ['Worth', ({ human }) => withThousands(human.worth)],
  ]);
  const errors = sparseTable(systems, [
    ['System', label],
    ["The judge's bias", ({ human }) => withInterval(human.bias, signed)],
    ['False passes', ({ human }) => share(human.falsePasses)],
    ['False fails', ({ human }) => share(human.falseFails)],
  ]);
  return {
    title: "By people's labels",
    blocks:
      systems.length > 0
        ? noted(
            [peoplePlot(systems, label), ...scores, ...errors],
            'Worth is the number of labels that would be as precise with no judge.',
          )
        : [],
  };
}

/** One sentence on what the judge is worth for a system. */
export function verdictOnJudge({ items, worth, addsNothing, bias }: HumanCheck): string {
  const lean =
    bias.low > 0
      ? ` It is too lenient, by ${signed(bias.value)}.`
      : bias.high < 0
        ? ` It is too harsh, by ${signed(bias.value)}.`
        : '';
  return (
    (addsNothing
      ? `The judge adds nothing to the ${items} labels, which stand alone.`
      : worth > items
        ? `With the judge, ${items} labels are worth ${worth}.`
        : 'People labelled every item.') + lean
  );
}
