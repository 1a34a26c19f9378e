import type { Certificate } from '@floor/certify';
import { countOf, listSome, withThousands } from '@floor/core';
import { fixed, percent, pValue } from '../format.js';
import type { Block, Section } from '../report.js';
import { table } from '../table.js';
import { cueLabel, cuePlot } from './cues.js';
import { A_STAR, describeProbe, probePlot, probeTable, worstFirst } from './probes.js';

const CUES_SHOWN = 5;

function describeNegation(negation: Certificate['negation']): string {
  if (!negation) return 'not applicable';
  const { p, rightMore, wrongMore = 0, meanGap } = negation;
  const lean =
    rightMore === undefined
      ? `mean gap ${fixed(meanGap)}`
      : `more in ${rightMore} right texts and ${wrongMore} wrong ones`;
  return `${lean}, p ${pValue(p)}`;
}

const FAILURES: Record<string, string> = {
  readers_weak: 'a classifier may still read them',
  transfer_within_tolerance: 'a classifier that learns from the removed rows may still read them',
  refit_finds_nothing: 'a classifier that learns from them finds a cue',
  mix_at_chance: 'too few rows go against the cues',
  no_giveaways: 'some of them give their answer away',
};

/** What it means that these gates failed. */
export function failuresInWords(gates: Certificate['gates']): string {
  const failed = Object.keys(gates).filter((gate) => !gates[gate]);
  const causes = failed.map(
    (gate) =>
      FAILURES[gate] ??
      (gate.startsWith('negation') ? 'negations point to the answer' : 'a test finds a cue in them'),
  );
  return [...new Set(causes)].slice(0, 2).join(', and ');
}

export function gateTable(gates: Certificate['gates'], evidence: (gate: string) => string): Block {
  const rows = Object.entries(gates).map(([gate, passed]) => [
    gate,
    passed ? 'pass' : 'FAIL',
    evidence(gate),
  ]);
  return table(['Gate', 'Result', 'Worst evidence'], rows, 3);
}

export function gateSection(certificate: Certificate): Section {
  const { gates, tests, heldOut, heldOutWithinStratum, negation } = certificate;
  const evidence = (gate: string): string => {
    if (gate.startsWith('negation')) return describeNegation(negation);
    const within =
      heldOutWithinStratum && !tests[gate]
        ? `; within strata, ${describeProbe(heldOutWithinStratum.worst)}`
        : '';
    return describeProbe((tests[gate] ?? heldOut).worst) + within;
  };

  const circular = `${A_STAR} Selection aims at ${Object.keys(tests).join(' and ')}, so a pass there is circular. The independent evidence is the probes that it never saw.`;
  return {
    title: 'Gates',
    pageOnly: true,
    blocks: [gateTable(gates, evidence), { kind: 'note', text: circular }],
  };
}

export function unseenSection(certificate: Certificate): Section {
  const { heldOut, heldOutSource, bound } = certificate;
  const probes = worstFirst(heldOut.probes);
  const onSource = (name: string): string =>
    fixed(heldOutSource.probes.find((probe) => probe.name === name)?.astar);
  const rows = probes.map(({ name, astar, adjP }) => [name, onSource(name), fixed(astar), pValue(adjP)]);
  const limit = `With about 95% confidence, none of these readers is above A* ${fixed(bound)} on the kept rows.`;
  return {
    title: 'Probes that selection never saw',
    pageOnly: true,
    blocks: [
      ...(probes.length > 0
        ? [probePlot('Before and after selection', probes, 0.1, heldOutSource.probes)]
        : []),
      table(['Probe', 'A* on source', 'A* on kept', 'Adjusted p'], rows),
      ...(typeof bound === 'number' ? [{ kind: 'note', text: limit } as const] : []),
    ],
  };
}

export function seenSection({ tests, seenSource, rounds, limits }: Certificate): Section {
  const families = Object.entries(tests).filter(([, { probes }]) => probes.length > 0);
  const roundRows = rounds.map(({ rows, screenAdjP }, i) => [
    String(i + 1),
    withThousands(rows),
    screenAdjP.map(pValue).join(', '),
  ]);
  return {
    title: limits ? 'Fixed probes' : 'Probes that selection used',
    pageOnly: true,
    blocks: [
      ...families.flatMap(([gate, { probes, cells, draws }]): Block[] => [
        probePlot(gate, worstFirst(probes), limits ? 0.05 : 0.1, seenSource?.probes),
        {
          kind: 'details',
          summary: `${gate}: ${countOf(cells, 'cell')}, ${countOf(draws, 'draw')}`,
          blocks: [probeTable(worstFirst(probes))],
        },
      ]),
      ...(rounds.length > 0
        ? [
            {
              kind: 'details',
              summary: `Selection looked at the rows ${countOf(rounds.length, 'time')}`,
              blocks: [table(['Round', 'Rows', 'Worst adjusted p'], roundRows)],
            } satisfies Block,
          ]
        : []),
    ],
  };
}

export function cueSections({ cues = [], source, split }: Certificate): Section[] {
  if (cues.length === 0 || split.n === source.n) return [];
  const bars = cues.map((cue) => ({ ...cue, z: cue.before.z, after: cue.after.z }));
  const rows = cues
    .slice(0, CUES_SHOWN)
    .map((cue) => [
      cueLabel(cue),
      cue.pointsTo,
      ...[cue.before, cue.after].map(({ hits, rows: all }) =>
        all > 0 ? `${percent(hits / all)} of ${withThousands(all)}` : 'gone',
      ),
    ]);
  return [
    {
      title: 'Cues before and after',
      blocks: [
        cuePlot(
          'The strongest cues of the source',
          'How far each cue is from chance, in standard deviations, on the source and on the kept rows.',
          bars,
        ),
        table(['Cue', 'Points to', 'Right in the source', 'In the kept rows'], rows, 2),
      ],
    },
  ];
}

export function repairSections({ repair }: Certificate): Section[] {
  if (!repair || repair.cues.length === 0) return [];
  const rows = repair.cues.map((cue) => [
    cueLabel(cue),
    cue.pointsTo,
    cue.remains ? 'remains' : 'balanced',
    listSome(cue.ids ?? cue.rows, 3),
    withThousands(cue.counterExamples),
  ]);
  const text =
    'A counter-example is a new row that has the cue and a label that the cue does not point to. The counts are for the source, and one row can counter several cues. The certificate lists every row.';
  return [
    {
      title: 'Repair plan',
      pageOnly: true,
      blocks: [
        table(
          [
            'Cue',
            'Points to',
            'In kept rows',
            `${repair.cues[0]!.ids ? 'Ids' : 'Positions'} that carry it`,
            'Counter-examples',
          ],
          rows,
          4,
        ),
        { kind: 'note', text },
      ],
    },
  ];
}

export function shareSections({ classes, strata, rankFidelity }: Certificate): Section[] {
  const shares = (kind: string, tallies: Certificate['classes']): Block =>
    table(
      [kind, 'Source', 'Kept', 'Share'],
      tallies.map(({ name, source, kept }) => [
        name,
        withThousands(source),
        withThousands(kept),
        percent(kept / source),
      ]),
    );
  const sections: Section[] = [];
  if (classes.length > 0)
    sections.push({
      title: 'Kept by class',
      pageOnly: classes.length > 6,
      blocks: [shares('Class', classes)],
    });
  if (strata.length > 1)
    sections.push({
      title: 'Kept by stratum',
      pageOnly: strata.length > 6,
      blocks: [shares('Stratum', strata)],
    });
  if (rankFidelity) {
    const rows = rankFidelity.solvers.map(({ name, tasks, source, kept }) => [
      name,
      withThousands(tasks),
      fixed(source),
      fixed(kept),
    ]);
    const text = `The rank correlation of the two scores, floors aside, is ${fixed(rankFidelity.correlation, 2)}.`;
    sections.push({
      title: 'Do the kept rows rank models alike?',
      blocks: [table(['Solver', 'Tasks', 'On source', 'On kept'], rows), { kind: 'text', text }],
    });
  }
  return sections;
}
