import { compareText } from '@floor/core';
import { mean, median, ranks, seeded, sum } from '@floor/stats';
import type { CueSearch } from '../../cues/cue-list.js';
import type { AuditResult } from '../../audit/result.js';
import { type PreparedBenchmark, testedClasses } from '../../analysis/prepared-benchmark.js';
import { spread } from '../../benchmark/cells.js';
import { type Cued, facing, nameOf } from '../../cues/describe.js';
import { Counter } from '../../cues/tally.js';
import { LEAK_LEVEL } from '../../evidence.js';
import { type Advice, type Lengths, measureAdvice, phraseAdvice } from './advice.js';

/** One row's part in a cue. */
export interface Share {
  /** The row's index in the benchmark. */
  row: number;
  /** How far it pushes the cue from chance. Over all rows, random labels would give a sum of 0. */
  lean: number;
  /** How plainly it shows the cue, where rows differ in that. */
  strength: number;
}

/** A cue that editing can take out of rows. */
export interface EditableCue {
  name: string;
  /** Rows that are at chance once edited drop out, so the shares are worked out among those that are left. */
  sharesAmong(rows: readonly number[]): Share[];
  /** A `decisive` phrase points correctly in nearly all of its rows. */
  kind: 'decisive' | 'phrase' | 'measure' | 'blind';
  /** 2 where a class's shares and those of the rest each add up to the whole of the cue. */
  sides: 1 | 2;
  adviceFor(row: number): Advice;
}

const DECISIVE_FROM = 0.9;

function phraseCue({ prepared, counter }: CueSearch, finding: Cued): EditableCue {
  const name = nameOf(prepared, finding, counter);
  const sign = Math.sign(finding.z);
  const { hits, rows } = facing(finding, finding);
  return {
    name: `“${name.feature}”`,
    sharesAmong: (among) =>
      new Counter(prepared, among)
        .carriers(finding.mark, finding.tested)
        .map(({ row, hit, chance }) => ({ row, lean: sign * (Number(hit) - chance), strength: 0 })),
    kind: hits >= DECISIVE_FROM * rows ? 'decisive' : 'phrase',
    sides: 1,
    adviceFor: () => phraseAdvice(name, prepared.benchmark.shape),
  };
}

/** A fixed probe on one view, for one class and in one stratum or all. */
interface Measure {
  probe: string;
  view: number;
  tested: number;
  stratum?: string | undefined;
}

/** The right option's rank in its row, and its distance from the mean of the wrong ones. */
function optionShare(scores: Float64Array, answer: number): Omit<Share, 'row'> {
  const gap = scores[answer]! - mean(scores.filter((_, place) => place !== answer));
  return { lean: (ranks(scores)[answer]! - 1) / (scores.length - 1) - 0.5, strength: Math.abs(gap) };
}

/** For each row, how likely its own side is at its value, judged by its neighbours in rank with both sides weighed alike. */
function localShares(rankOf: Float64Array, isTested: readonly boolean[]): number[] {
  const count = rankOf.length;
  const testedBelow = [0];
  for (const at of [...rankOf.keys()].sort((a, b) => rankOf[a]! - rankOf[b]!))
    testedBelow.push(testedBelow.at(-1)! + Number(isTested[at]));
  const bandwidth = Math.ceil(Math.sqrt(count));
  return isTested.map((side, at) => {
    const middle = Math.floor(rankOf[at]!);
    const [from, to] = [Math.max(0, middle - bandwidth), Math.min(count, middle + bandwidth)];
    const near = testedBelow[to]! - testedBelow[from]!;
    const [tested, rest] = [near / testedBelow[count]!, (to - from - near) / (count - testedBelow[count]!)];
    return (side ? tested : rest) / (tested + rest);
  });
}

/** Each row's part in the AUROC: its placement among the rows of the other side (DeLong, DeLong and Clarke-Pearson, 1988). */
function placements(values: readonly number[], isTested: readonly boolean[]): Omit<Share, 'row'>[] {
  const sides = [false, true].map((side) => values.filter((_, at) => isTested[at] === side));
  if (sides.some((side) => side.length === 0)) return values.map(() => ({ lean: 0, strength: 0 }));
  const [all, within, met] = [ranks(values), sides.map((side) => ranks(side)), [0, 0]];
  return localShares(all, isTested).map((strength, at) => {
    const side = Number(isTested[at]);
    const below = (all[at]! - within[side]![met[side]!++]!) / sides[1 - side]!.length;
    return { lean: (side === 1 ? below - 0.5 : 0.5 - below) / sides[side]!.length, strength };
  });
}

/** For each row, its right option's length beside the wrong ones', or its text's beside those of the other side. */
function lengthFinder(prepared: PreparedBenchmark, { view, tested }: Measure): (row: number) => Lengths {
  const { benchmark, views, rowStarts, seed } = prepared;
  const lengthsOf = (row: number): number[] => views[view]!.rows[row]!.texts.map((text) => [...text].length);
  const sideOf = (row: number): boolean => benchmark.rows[row]!.answer === tested;
  const sample = rowStarts ? [] : spread([...benchmark.rows.keys()]);
  const rivals = [false, true].map((side) => sample.filter((row) => sideOf(row) !== side).flatMap(lengthsOf));
  const random = seeded(seed, 'lengths');
  return (row) => {
    const lengths = lengthsOf(row);
    const place = rowStarts ? benchmark.rows[row]!.answer : 0;
    const found = rowStarts ? lengths.toSpliced(place, 1) : rivals[Number(sideOf(row))]!;
    const others = found.length > 0 ? found : lengths;
    const usual = rowStarts ? mean(others) : median(others);
    return { own: lengths[place]!, usual, drawn: others[random.below(others.length)]! };
  };
}

function measureCue({ prepared }: CueSearch, measure: Measure): EditableCue[] {
  const { probe, view, tested, stratum } = measure;
  const { benchmark, rowStarts, views } = prepared;
  const reading = views[view]?.readings.find((each) => each.probe.name === probe);
  if (!reading || reading.probe.place !== undefined || probe.startsWith('alpha_')) return [];
  // The length probe breaks ties by words, which is nothing to tell an editor.
  const scores = probe === 'length' ? reading.scores.map(Math.floor) : reading.scores;
  const isTested = (row: number): boolean => benchmark.rows[row]!.answer === tested;
  const unsigned = (among: readonly number[]): Share[] => {
    const rows = among.filter((row) => stratum === undefined || prepared.subsets?.values[row] === stratum);
    const own = (row: number): Float64Array => scores.subarray(rowStarts![row], rowStarts![row + 1]);
    const shares = rowStarts
      ? rows.map((row) => optionShare(own(row), benchmark.rows[row]!.answer))
      : placements(
          rows.map((row) => scores[row]!),
          rows.map(isTested),
        );
    return shares.map((share, at) => ({ ...share, row: rows[at]! }));
  };
  const sign = Math.sign(sum(unsigned([...benchmark.rows.keys()]).map(({ lean }) => lean)));
  const lengthsAt = lengthFinder(prepared, measure);
  const cue: EditableCue = {
    name: probe,
    sharesAmong: (rows) => unsigned(rows).map((share) => ({ ...share, lean: sign * share.lean })),
    kind: 'measure',
    sides: rowStarts ? 1 : 2,
    adviceFor: (row) =>
      measureAdvice(benchmark, {
        probe,
        isHigher: rowStarts || isTested(row) ? sign > 0 : sign < 0,
        field: views[view]!.field,
        optionCount: benchmark.rows[row]!.texts.length,
        lengths: lengthsAt(row),
      }),
  };
  return [cue];
}

/** The named cues, and the fixed probes that failed the audit, whether or not a rule names them. */
export function editableCues(search: CueSearch, { probes }: AuditResult, mostPhrases: number): EditableCue[] {
  const { benchmark, views } = search.prepared;
  const ruled = search.rules.flatMap(({ mark, tested }) =>
    'probe' in mark ? [{ probe: mark.probe, view: mark.view, tested }] : [],
  );
  const failed = probes
    .filter(({ adjP }) => adjP < LEAK_LEVEL)
    .map(({ name, field, stratum, class: label }) => ({
      probe: name,
      view: views.findIndex((view) => view.field === field),
      tested: label === undefined ? testedClasses(benchmark)[0]! : benchmark.classes.indexOf(label),
      stratum,
    }));
  const measures = new Map([...ruled, ...failed].map((measure) => [JSON.stringify(measure), measure]));
  return [
    ...search.phrases.slice(0, mostPhrases).map((finding) => phraseCue(search, finding)),
    ...[...measures]
      .sort(([a], [b]) => compareText(a, b))
      .flatMap(([, measure]) => measureCue(search, measure)),
  ];
}
