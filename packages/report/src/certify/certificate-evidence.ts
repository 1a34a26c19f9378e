import type { Certificate } from '@floor/certify';
import { countOf, listSome, withThousands } from '@floor/core';
import {
  type Columns,
  details,
  folded,
  note,
  pageSection,
  paragraph,
  type Part,
  section,
  table,
} from '../blocks.js';
import { fixed, percent, pValue } from '../format.js';
import type { Block, Section } from '../report.js';
import { cuePlot, cueTable } from './cues.js';
import { A_STAR, describeProbe, probeNamed, probePlot, probeTable, worstFirst } from './probes.js';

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

export function gateTable(gates: Certificate['gates'], evidence: (gate: string) => string): Part<Block> {
  const outcome = (gate: string): string => (gates[gate] ? 'pass' : 'FAIL');
  return table(Object.keys(gates), { Gate: String, Result: outcome, 'Worst evidence': evidence }, 3);
}

export function gateSection(certificate: Certificate): Part<Section> {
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
  return pageSection('Gates', gateTable(gates, evidence), note(circular));
}

export function unseenSection({ heldOut, heldOutSource, bound }: Certificate): Part<Section> {
  const probes = worstFirst(heldOut.probes);
  const limit = `With about 95% confidence, none of these readers is above A* ${fixed(bound)} on the kept rows.`;
  return pageSection(
    'Probes that selection never saw',
    probePlot('Before and after selection', probes, 0.1, heldOutSource.probes),
    table(probes, {
      Probe: ({ name }) => name,
      'A* on source': ({ name }) => fixed(probeNamed(heldOutSource.probes, name)?.astar),
      'A* on kept': ({ astar }) => fixed(astar),
      'Adjusted p': ({ adjP }) => pValue(adjP),
    }),
    typeof bound === 'number' && note(limit),
  );
}

export function cueSection({ cues = [], source, split }: Certificate): Part<Section> {
  if (cues.length === 0 || split.n === source.n) return false;
  const bars = cues.map((cue) => ({ ...cue, z: cue.before.z, after: cue.after.z }));
  const share = ({ hits, rows }: { hits: number; rows: number }): string =>
    rows > 0 ? `${percent(hits / rows)} of ${withThousands(rows)}` : 'gone';
  const caption =
    'How far each cue is from chance, in standard deviations, on the source and on the kept rows.';
  const shares = cueTable(cues.slice(0, CUES_SHOWN), {
    'Right in the source': ({ before }) => share(before),
    'In the kept rows': ({ after }) => share(after),
  });
  return section('Cues before and after', cuePlot('The strongest cues of the source', caption, bars), shares);
}

export function repairSection({ repair }: Certificate): Part<Section> {
  if (!repair?.cues[0]) return false;
  const columns: Columns<(typeof repair.cues)[number]> = {
    'In kept rows': ({ remains }) => (remains ? 'remains' : 'balanced'),
    [`${repair.cues[0].ids ? 'Ids' : 'Positions'} that carry it`]: ({ ids, rows }) =>
      listSome(ids ?? rows, 3),
    'Counter-examples': ({ counterExamples }) => counterExamples,
  };
  const text =
    'A counter-example is a new row that has the cue and a label that the cue does not point to. The counts are for the source, and one row can counter several cues. The certificate lists every row.';
  return pageSection('Repair plan', cueTable(repair.cues, columns, 4), note(text));
}

function sharesSection(kind: string, tallies: Certificate['classes']): Part<Section> {
  const shares = table(tallies, {
    [kind]: ({ name }) => name,
    Source: ({ source }) => source,
    Kept: ({ kept }) => kept,
    Share: ({ kept, source }) => percent(kept / source),
  });
  return folded(section(`Kept by ${kind.toLowerCase()}`, shares), tallies.length > 6);
}

export function seenSection({ tests, seenSource, rounds, limits }: Certificate): Part<Section> {
  const families = Object.entries(tests).flatMap(([gate, { probes, cells, draws }]) => [
    probePlot(gate, worstFirst(probes), limits ? 0.05 : 0.1, seenSource?.probes),
    details(`${gate}: ${countOf(cells, 'cell')}, ${countOf(draws, 'draw')}`, probeTable(worstFirst(probes))),
  ]);
  const byRound = table(rounds, {
    Round: (round) => rounds.indexOf(round) + 1,
    Rows: ({ rows }) => rows,
    'Worst adjusted p': ({ screenAdjP }) => screenAdjP.map(pValue).join(', '),
  });
  const looks = details(`Selection looked at the rows ${countOf(rounds.length, 'time')}`, byRound);
  return pageSection(limits ? 'Fixed probes' : 'Probes that selection used', ...families, looks);
}

export function shareSections({ classes, strata, rankFidelity }: Certificate): Part<Section>[] {
  const scores = table(rankFidelity?.solvers ?? [], {
    Solver: ({ name }) => name,
    Tasks: ({ tasks }) => tasks,
    'On source': ({ source }) => fixed(source),
    'On kept': ({ kept }) => fixed(kept),
  });
  const text = `The rank correlation of the two scores, floors aside, is ${fixed(rankFidelity?.correlation, 2)}.`;
  return [
    sharesSection('Class', classes),
    strata.length > 1 && sharesSection('Stratum', strata),
    rankFidelity && section('Do the kept rows rank models alike?', scores, paragraph(text)),
  ];
}
