import type { Certificate, ProbeResult, Retest } from '@floor/certify';
import { note, pageSection, type Part, table } from '../blocks.js';
import { DASHED, intervalMarks, linesFor } from '../forest-plot.js';
import { fixed, pValue } from '../format.js';
import { legendOf, PALETTE } from '../palette.js';
import type { PlotBlock, Section } from '../report.js';
import { gateTable } from './certificate-evidence.js';
import { describeGiveaway } from './cues.js';
import { describeProbe, probeNamed, worstFirst } from './probes.js';

type Limit = NonNullable<Certificate['limits']>[number];

const isTransfer = ({ name }: Limit): boolean => name.startsWith('transfer');
const isRefit = ({ name }: ProbeResult): boolean => name.startsWith('refit_');

function describeLimits(limits: readonly Limit[], tolerance: number): string {
  const excess = ({ auroc, upper }: Limit): number => Math.max(auroc, upper - (tolerance - 0.5));
  const { name, auroc, upper } = limits.toSorted((a, b) => excess(b) - excess(a))[0]!;
  return `${name}: AUROC ${fixed(auroc)}, upper limit ${fixed(upper)}`;
}

/** The worst evidence at one of protocol propensity's gates. */
export function evidenceAt(gate: string, evidence: Certificate | Retest): string {
  const { limits = [], giveaways = [], heldOut, tests, tolerance = NaN } = evidence;
  const worstOf = (probes: readonly ProbeResult[]): string => {
    const sorted = worstFirst(probes);
    return describeProbe(sorted.find(({ astar }) => astar > tolerance) ?? sorted[0] ?? null);
  };
  if (gate === 'readers_weak' || gate === 'transfer_within_tolerance') {
    const own = limits.filter((limit) => isTransfer(limit) === (gate !== 'readers_weak'));
    return describeLimits(own, tolerance);
  }
  if (gate === 'refit_finds_nothing') return worstOf(heldOut.probes.filter(isRefit));
  if (gate === 'mix_at_chance') return `at the minimum size, AUROC ${fixed(limits[0]?.auroc)}`;
  if (gate === 'no_giveaways') return giveaways[0] ? describeGiveaway(giveaways[0]) : 'none found';
  return worstOf([...(tests.fixed_probes?.probes ?? []), ...heldOut.probes.filter((each) => !isRefit(each))]);
}

function limitPlot(limits: readonly Limit[], before: readonly ProbeResult[], tolerance: number): PlotBlock {
  const rows = limits.map(({ name, auroc, upper }, line) => ({
    line,
    value: auroc,
    low: auroc,
    high: upper,
    source: probeNamed(before, name)?.auroc,
  }));
  const values = rows.flatMap(({ low, high, source = low }) => [low, high, source]);
  const lines = [tolerance, 2 * tolerance - 0.5];
  const domain = [Math.min(0.5, ...values) - 0.01, Math.min(1, Math.max(...lines, ...values) + 0.01)];
  return {
    kind: 'plot',
    title: 'Each reader before and after selection',
    caption: `AUROC is 0.5 when a reader cannot rank the labels. A dot must lie left of the first dashed line, at ${fixed(lines[0], 2)}, and the end of its bar, the 95% upper limit, left of the second.`,
    legend: legendOf({ source: PALETTE.muted, 'kept rows': PALETTE.accent }),
    draw: (Plot) => ({
      ...linesFor(limits, 24),
      x: { domain, label: 'AUROC', grid: true },
      marks: [
        Plot.ruleX([0.5]),
        Plot.ruleX(lines, { stroke: PALETTE.bad, ...DASHED }),
        Plot.dot(rows, { y: 'line', x: 'source', r: 4.5, fill: PALETTE.muted }),
        intervalMarks(Plot, rows, PALETTE.accent),
      ],
    }),
  };
}

/** The gates and the readers of a certificate under protocol propensity. */
export function propensitySections(certificate: Certificate): Part<Section>[] {
  const { limits = [], heldOut, heldOutSource, bound, tolerance = NaN, scope, embeddings } = certificate;
  const known = (figure: number | undefined): string => (figure === undefined ? '' : fixed(figure));
  const readers = table<Partial<Limit> & { name: string }>([...limits, ...heldOut.probes.filter(isRefit)], {
    Reader: ({ name }) => name,
    'AUROC on source': ({ name }) => known(probeNamed(heldOutSource.probes, name)?.auroc),
    'On kept': ({ auroc }) => fixed(auroc),
    'Upper limit': ({ upper }) => known(upper),
    'Adjusted p': ({ name }) => pValue(probeNamed(heldOut.probes, name)?.adjP ?? 1),
  });
  const terms = note(
    'AUROC is how well a reader ranks the labels: 0.5 is chance. A* counts ranking them backwards too.',
    `With 95% confidence, the strongest of the readers with a limit is not above A* ${fixed(bound)} on the kept rows.`,
    scope?.crossFitted && 'They learned from the same rows, fold by fold, so this bound is approximate.',
    `Selection aims at mix, so its pass is circular; word_linear${embeddings ? ', embedding_neighbours' : ''} and neighbours take no part in selection.`,
    certificate.classes.length > 2 &&
      'A figure with a limit is the mean over the classes, and any other is of the worst class.',
  );
  const gates = gateTable(certificate.gates, (gate) => evidenceAt(gate, certificate));
  const plot = limitPlot(limits, heldOutSource.probes, tolerance);
  return [pageSection('Gates', gates), pageSection('Each classifier', plot, readers, terms)];
}
