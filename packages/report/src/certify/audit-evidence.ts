import type { AuditResult } from '@floor/certify';
import { countOf, groupBy, listSome, present } from '@floor/core';
import { details, facts, folded, list, note, pageSection, type Part, section } from '../blocks.js';
import { fixed, percent, pValue, withInterval } from '../format.js';
import type { Section } from '../report.js';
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

export function readingSection(result: AuditResult): Part<Section> {
  const { n, tested, units, sampledFrom, shape, classes, described, blind, power, answerPlaces } = result;
  const rows = present([
    `${countOf(n, 'row')}${sampledFrom === undefined ? '' : ` sampled from ${countOf(sampledFrom, 'row')}`}`,
    tested < n && `${countOf(tested, 'row')} with copies counted once`,
    units < tested && countOf(units, 'unit'),
  ]);
  const trainedOn = result.overlap
    ? `, after learning from ${countOf(blind.trainedOn ?? 0, 'training row')}`
    : '';
  const accuracy = withInterval({ ...blind, value: blind.accuracy });
  const sizes = classes.map((each) => `${each.name}: ${each.n}`);
  const shown = `a leak of A* ${fixed(power.detectableAstar)} shows 80% of the time`;
  const reading = facts(
    ['shape', `${shape}; ${rows.join(', ')}`],
    ...described,
    ['rows named by', !described.some(([role]) => role === 'id') && (result.idColumn ?? 'position, from 0')],
    ['class sizes', listSome(sizes, 8)],
    ['blind accuracy', `${accuracy}, against ${fixed(blind.chance)} by chance${trainedOn}`],
    ...trainingFacts(result),
    ['answer key', answerPlaces && describePlaces(answerPlaces)],
    ['power', power.canReject ? shown : 'none'],
  );
  return pageSection('The benchmark', reading);
}

export function probeSection({
  probes,
  fields,
  notApplicable,
  cells,
  draws,
  seed,
}: AuditResult): Part<Section> {
  const sorted = worstFirst(probes);
  const byField = fields.map(
    ({ name, leaks, worst }) =>
      `${name === '_all' ? 'All fields together' : name}: ${leaks ? 'leaks' : 'nothing found'}; ${describeProbe(worst && { ...worst, field: undefined })}`,
  );
  const unfit = [...groupBy(notApplicable, ({ reason }) => reason)].map(([reason, own]) => {
    const names = own.map(({ name, field }) => (field === undefined ? name : `${name} on ${field}`));
    return note(`Not applicable, and so not passed: ${listSome(names, 8)} (${reason}).`);
  });
  const method = `${countOf(cells, 'cell')} were tested as one Westfall-Young family, on ${countOf(draws, 'draw')} with seed ${seed}. Each probe is shown at its worst cell.`;
  const plot = probePlot('Each probe against its null', sorted, 0.05);
  return pageSection('Every test', plot, probeTable(sorted), list(byField), ...unfit, note(A_STAR, method));
}

/** Where no cue is named, these rows are all that there is to go on. */
export function surestSection(result: AuditResult): Part<Section> {
  const { surest = [], cues, rules } = result;
  const examples = surest
    .slice(0, SUREST_SHOWN)
    .map((row) => ({ ...nearCue(row), label: `${row.label} · ${percent(row.probability)} sure` }));
  const rows = section('The rows that the classifier is surest of', cueExamples(examples, rowNoun(result)));
  return folded(rows, cues.length + rules.length > 0);
}

export function cueSections(result: AuditResult): Part<Section>[] {
  const { cues, rules, cueCount } = result;
  const noun = rowNoun(result);
  const all = [...cues, ...rules].sort((a, b) => b.z - a.z);
  if (all.length === 0) return [];
  const caption = 'How far each cue is from chance, in standard deviations, and the label that it points to.';
  const count = `z is the distance from chance, in standard deviations. ${countOf(cueCount, 'word cue')} and ${countOf(rules.length, 'rule')} were found, at a false discovery rate of 5%.`;
  const examples = all.map((cue) => {
    const summary = `${cueLabel(cue)} points to ${cue.pointsTo} in ${hitsOf(cue)} rows`;
    return details(summary, cueExamples(cue.examples, noun), cueRowList(cue, noun));
  });
  const strongest = cueTable(all.slice(0, CUES_SHOWN), {
    Rows: ({ rows }) => rows,
    Right: ({ hits, rows }) => percent(hits / rows),
    'By chance': ({ expected, rows }) => percent(expected / rows),
  });
  const every = cueTable(all, {
    'Correct in': (cue) => `${hitsOf(cue)} (${percent(cue.hits / cue.rows)})`,
    'By chance': ({ expected, rows }) => percent(expected / rows),
    z: ({ z }) => fixed(z, 1),
    'Scores alone': ({ accuracy }) => accuracy !== undefined && fixed(accuracy),
  });
  const shown = all.find(({ kind }) => kind === 'phrase') ?? all[0]!;
  const example = cueExamples(shown.examples.slice(0, 1).map(nearCue), noun);
  const plot = cuePlot('The strongest cues', caption, all.slice(0, CUES_PLOTTED));
  return [
    section('What gives the answer away', strongest, example, ...examples.slice(0, CUES_OPENED)),
    pageSection('Every cue', plot, every, note(count), ...examples.slice(CUES_OPENED)),
  ];
}
