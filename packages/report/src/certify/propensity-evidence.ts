import type { Certificate, ProbeResult } from '@floor/certify';
import { fixed, pValue } from '../format.js';
import { marginFor } from '../name-axis.js';
import { PALETTE } from '../palette.js';
import type { PlotBlock, Section } from '../report.js';
import { table } from '../table.js';
import { gateTable } from './certificate-evidence.js';
import { describeGiveaway } from './cues.js';
import { describeProbe, worstFirst } from './probes.js';

type Limit = NonNullable<Certificate['limits']>[number];

const isTransfer = ({ name }: Limit): boolean => name.startsWith('transfer');
const isRefit = ({ name }: ProbeResult): boolean => name.startsWith('refit_');

function describeLimits(limits: readonly Limit[], tolerance: number): string {
  const excess = ({ auroc, upper }: Limit): number => Math.max(auroc, upper - (tolerance - 0.5));
  const { name, auroc, upper } = limits.toSorted((a, b) => excess(b) - excess(a))[0]!;
  return `${name}: AUROC ${fixed(auroc)}, upper limit ${fixed(upper)}`;
}

/** The worst evidence at one of protocol propensity's gates. */
export function evidenceAt(
  gate: string,
  {
    limits = [],
    giveaways = [],
    heldOut,
    tests,
    tolerance = NaN,
  }: Pick<Certificate, 'limits' | 'giveaways' | 'heldOut' | 'tests' | 'tolerance'>,
): string {
  const worstOf = (probes: readonly ProbeResult[]): string => {
    const sorted = worstFirst(probes);
    return describeProbe(sorted.find(({ astar }) => astar > tolerance) ?? sorted[0] ?? null);
  };
  const [giveaway] = giveaways;
  switch (gate) {
    case 'readers_weak':
      return describeLimits(
        limits.filter((limit) => !isTransfer(limit)),
        tolerance,
      );
    case 'transfer_within_tolerance':
      return describeLimits(limits.filter(isTransfer), tolerance);
    case 'refit_finds_nothing':
      return worstOf(heldOut.probes.filter(isRefit));
    case 'mix_at_chance':
      return `at the minimum size, AUROC ${fixed(limits[0]?.auroc)}`;
    case 'no_giveaways':
      return giveaway ? describeGiveaway(giveaway) : 'none found';
    default:
      return worstOf([
        ...(tests.fixed_probes?.probes ?? []),
        ...heldOut.probes.filter((probe) => !isRefit(probe)),
      ]);
  }
}

function limitPlot(limits: readonly Limit[], before: readonly ProbeResult[], tolerance: number): PlotBlock {
  const names = limits.map(({ name }) => name);
  const earlier = before.filter(({ name }) => names.includes(name));
  const values = [
    ...limits.flatMap(({ auroc, upper }) => [auroc, upper]),
    ...earlier.map(({ auroc }) => auroc),
  ];
  const lines = [tolerance, 2 * tolerance - 0.5];
  return {
    kind: 'plot',
    title: 'Each reader before and after selection',
    caption: `AUROC is 0.5 when a reader cannot rank the labels. A dot must lie left of the first dashed line, at ${fixed(lines[0], 2)}, and the end of its bar, the 95% upper limit, left of the second.`,
    legend: [
      { label: 'source', color: PALETTE.muted },
      { label: 'kept rows', color: PALETTE.accent },
    ],
    draw: (Plot) => ({
      height: 56 + 24 * limits.length,
      marginLeft: marginFor(names),
      marginRight: 24,
      marginBottom: 40,
      x: {
        domain: [Math.min(0.5, ...values) - 0.01, Math.min(1, Math.max(...lines, ...values) + 0.01)],
        label: 'AUROC',
        grid: true,
      },
      y: { domain: names, label: null, tickSize: 0 },
      marks: [
        Plot.ruleX([0.5]),
        Plot.ruleX(lines, { stroke: PALETTE.bad, strokeDasharray: '4,3' }),
        Plot.dot(earlier, { y: 'name', x: 'auroc', r: 4.5, fill: PALETTE.muted }),
        Plot.ruleY(limits, { y: 'name', x1: 'auroc', x2: 'upper', stroke: PALETTE.accent, strokeWidth: 2 }),
        Plot.dot(limits, { y: 'name', x: 'auroc', r: 4.5, fill: PALETTE.accent }),
      ],
    }),
  };
}

/** The gates and the readers of a certificate under protocol propensity. */
export function propensitySections(certificate: Certificate): Section[] {
  const {
    limits = [],
    heldOut,
    heldOutSource,
    bound,
    tolerance = NaN,
    scope,
    classes,
    embeddings,
  } = certificate;

  const named = (probes: readonly ProbeResult[], name: string): ProbeResult | undefined =>
    probes.find((probe) => probe.name === name);
  const readerRows = [
    ...limits,
    ...heldOut.probes.filter(isRefit).map((probe) => ({ ...probe, upper: undefined })),
  ].map(({ name, auroc, upper }) => {
    const before = named(heldOutSource.probes, name);
    return [
      name,
      before ? fixed(before.auroc) : '',
      fixed(auroc),
      upper === undefined ? '' : fixed(upper),
      pValue(named(heldOut.probes, name)?.adjP ?? 1),
    ];
  });
  const note = [
    'AUROC is how well a reader ranks the labels: 0.5 is chance. A* counts ranking them backwards too.',
    `With 95% confidence, the strongest of the readers with a limit is not above A* ${fixed(bound)} on the kept rows.`,
    scope?.crossFitted && 'They learned from the same rows, fold by fold, so this bound is approximate.',
    `Selection aims at mix, so its pass is circular; word_linear${embeddings ? ', embedding_neighbours' : ''} and neighbours take no part in selection.`,
    classes.length > 2 &&
      'A figure with a limit is the mean over the classes, and any other is of the worst class.',
  ];
  return [
    {
      title: 'Gates',
      pageOnly: true,
      blocks: [gateTable(certificate.gates, (gate) => evidenceAt(gate, certificate))],
    },
    {
      title: 'Each classifier',
      pageOnly: true,
      blocks: [
        limitPlot(limits, heldOutSource.probes, tolerance),
        table(['Reader', 'AUROC on source', 'On kept', 'Upper limit', 'Adjusted p'], readerRows),
        { kind: 'note', text: note.filter(Boolean).join(' ') },
      ],
    },
  ];
}
