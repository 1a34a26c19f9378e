import { sentences } from '@floor/core';
import type { HumanCheck, JudgeResult, SystemResult } from '@floor/judge-metrics';
import { note, type Part, section, table } from '../blocks.js';
import { intervalMarks, linesFor } from '../forest-plot.js';
import { signed, withInterval } from '../format.js';
import { PALETTE } from '../palette.js';
import type { PlotBlock, Section } from '../report.js';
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
    ...linesFor(systems.map(label), 54),
    x: { grid: true, nice: true, label: null },
    marks: KINDS.map(({ color, of }, kind) =>
      intervalMarks(
        Plot,
        systems.map((own, line) => ({ line, ...of(own) })),
        color,
        { dy: 13 * (kind - 1) },
      ),
    ),
  }),
});

/** The corrected scores, and how the judge errs on each system. */
export function peopleSection({ systems: all }: JudgeResult, label: Labeller): Part<Section> {
  const systems = all
    .filter((system): system is Labelled => system.human !== null)
    .sort((a, b) => b.human[b.human.metric]!.value - a.human[a.human.metric]!.value);
  const share = ({ answers, of }: HumanCheck['falsePasses']): string => `${answers} of ${of}`;
  const scores = table<Labelled>(systems, {
    System: label,
    'Corrected [95%]': ({ human }) => withInterval(human[human.metric]),
    'Labels alone': ({ human }) => withInterval(human.labelsOnly),
    Labels: ({ human }) => human.items,
    Worth: ({ human }) => human.worth,
  });
  const errors = table<Labelled>(systems, {
    System: label,
    "The judge's bias": ({ human }) => withInterval(human.bias, signed),
    'False passes': ({ human }) => share(human.falsePasses),
    'False fails': ({ human }) => share(human.falseFails),
  });
  const terms = note('Worth is the number of labels that would be as precise with no judge.');
  return scores && section("By people's labels", peoplePlot(systems, label), scores, errors, terms);
}

/** One sentence on what the judge is worth for a system. */
export function verdictOnJudge({ items, worth, addsNothing, bias }: HumanCheck): string {
  const gain =
    worth > items ? `With the judge, ${items} labels are worth ${worth}.` : 'People labelled every item.';
  return sentences(
    addsNothing ? `The judge adds nothing to the ${items} labels, which stand alone.` : gain,
    bias.low > 0 && `It is too lenient, by ${signed(bias.value)}.`,
    bias.high < 0 && `It is too harsh, by ${signed(bias.value)}.`,
  );
}
