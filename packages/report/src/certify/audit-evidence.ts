import type { AuditResult } from '@floor/certify';
import { countOf, groupBy, listSome, withThousands } from '@floor/core';
import { fixed, percent, pValue } from '../format.js';
import type { Block, Section } from '../report.js';
import { table } from '../table.js';
import { cueExamples, cueLabel, cuePlot, cueRowList, cueTable, hitsOf, nearCue, rowNoun } from './cues.js';
import { A_STAR, describeProbe, probePlot, probeTable, worstFirst } from './probes.js';
import { trainingFacts } from './scope.js';

const CUES_SHOWN = 5;
const CUES_OPENED = 8;
const SUREST_SHOWN = 3;
const CUES_PLOTTED = 18;

function describePlaces({ counts, best, chiSquare, p }: NonNullable<AuditResult['answerPlaces']>): string {
  return `${listSome(counts, 10)} by place; always ${best.place} scores ${fixed(best.accuracy)} (χ² ${fixed(chiSquare, 1)}, p ${pValue(p)})`;
}

export function readingOf(result: AuditResult): Section {
  const { n, tested, units, sampledFrom, shape, classes, described, blind, power, answerPlaces } = result;
  const rows = [
    `${countOf(n, 'row')}${sampledFrom === undefined ? '' : ` sampled from ${countOf(sampledFrom, 'row')}`}`,
    tested < n && `${countOf(tested, 'row')} with copies counted once`,
    units < tested && countOf(units, 'unit'),
  ];
  const trainedOn = result.overlap
    ? `, after learning from ${countOf(blind.trainedOn ?? 0, 'training row')}`
    : '';
  const facts: [string, string][] = [
    ['shape', `${shape}; ${rows.filter(Boolean).join(', ')}`],
    ...described,
    ...(described.some(([role]) => role === 'id')
      ? []
      : [['rows named by', result.idColumn ?? 'position, from 0'] satisfies [string, string]]),
    ...(classes.length > 0
      ? [
          [
            'class sizes',
            listSome(
              classes.map((each) => `${each.name}: ${each.n}`),
              8,
            ),
          ] satisfies [string, string],
        ]
      : []),
    [
      'blind accuracy',
      `${fixed(blind.accuracy)} [${fixed(blind.low)}, ${fixed(blind.high)}], against ${fixed(blind.chance)} by chance${trainedOn}`,
    ],
    ...trainingFacts(result),
    ...(answerPlaces ? [['answer key', describePlaces(answerPlaces)] satisfies [string, string]] : []),
    [
      'power',
      power.canReject ? `a leak of A* ${fixed(power.detectableAstar)} shows 80% of the time` : 'none',
    ],
  ];
  return { title: 'The benchmark', pageOnly: true, blocks: [{ kind: 'facts', facts }] };
}

export function probeSections({ probes, fields, notApplicable, cells, draws, seed }: AuditResult): Section[] {
  const sorted = worstFirst(probes);
  const byField: Block = {
    kind: 'list',
    items: fields.map(
      ({ name, leaks, worst }) =>
        `${name === '_all' ? 'All fields together' : name}: ${leaks ? 'leaks' : 'nothing found'}; ${describeProbe(worst && { ...worst, field: undefined })}`,
    ),
  };
  const unfit = [...groupBy(notApplicable, ({ reason }) => reason)].map(([reason, list]): Block => {
    const names = list.map(({ name, field }) => (field === undefined ? name : `${name} on ${field}`));
    return { kind: 'note', text: `Not applicable, and so not passed: ${listSome(names, 8)} (${reason}).` };
  });
  const method = `${A_STAR} ${countOf(cells, 'cell')} were tested as one Westfall-Young family, on ${countOf(draws, 'draw')} with seed ${seed}. Each probe is shown at its worst cell.`;
  return [
    {
      title: 'Every test',
      pageOnly: true,
      blocks: [
        ...(sorted.length > 0
          ? [probePlot('Each probe against its null', sorted, 0.05), probeTable(sorted)]
          : []),
        ...(fields.length > 0 ? [byField] : []),
        ...unfit,
        { kind: 'note', text: method },
      ],
    },
  ];
}

export function cueSections(result: AuditResult): Section[] {
  const { cues, rules, cueCount } = result;
  const noun = rowNoun(result);
  const all = [...cues, ...rules].sort((a, b) => b.z - a.z);
  if (all.length === 0) return [];
  const caption = 'How far each cue is from chance, in standard deviations, and the label that it points to.';
  const count = `z is the distance from chance, in standard deviations. ${countOf(cueCount, 'word cue')} and ${countOf(rules.length, 'rule')} were found, at a false discovery rate of 5%.`;
  const examples = all.map((cue): Block => ({
    kind: 'details',
    summary: `${cueLabel(cue)} points to ${cue.pointsTo} in ${hitsOf(cue)} rows`,
    blocks: [cueExamples(cue, noun), cueRowList(cue, noun)],
  }));
  const rows = all
    .slice(0, CUES_SHOWN)
    .map((cue) => [
      cueLabel(cue),
      cue.pointsTo,
      withThousands(cue.rows),
      percent(cue.hits / cue.rows),
      percent(cue.expected / cue.rows),
    ]);
  const shown = all.find(({ kind }) => kind === 'phrase') ?? all[0]!;
  const example = shown.examples.slice(0, 1).map(nearCue);
  return [
    {
      title: 'What gives the answer away',
      blocks: [
        table(['Cue', 'Points to', 'Rows', 'Right', 'By chance'], rows, 2),
        ...(example.length > 0 ? [cueExamples({ examples: example }, noun)] : []),
        ...examples.slice(0, CUES_OPENED),
      ],
    },
    {
      title: 'Every cue',
      pageOnly: true,
      blocks: [
        cuePlot('The strongest cues', caption, all.slice(0, CUES_PLOTTED)),
        cueTable(all),
        { kind: 'note', text: count },
        ...examples.slice(CUES_OPENED),
      ],
    },
  ];
}

/** Where no cue is named, these rows are all that there is to go on. */
export function surestSections(result: AuditResult): Section[] {
  const { surest = [], cues, rules } = result;
  if (surest.length === 0) return [];
  const isNamed = cues.length + rules.length > 0;
  const examples = surest
    .slice(0, SUREST_SHOWN)
    .map((row) => ({ ...nearCue(row), label: `${row.label} · ${percent(row.probability)} sure` }));
  return [
    {
      title: 'The rows that the classifier is surest of',
      pageOnly: isNamed,
      blocks: [cueExamples({ examples }, rowNoun(result))],
    },
  ];
}
