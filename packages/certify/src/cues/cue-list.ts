import { firstOfEach } from '@floor/core';
import { mean } from '@floor/stats';
import { idsOf } from '../benchmark/ids.js';
import { type Cued, examplesOf, facing, nameOf, type Cue, type CueChange } from './describe.js';
import { discover, foldPhrases, keyOf, type Marks, marksOf } from './discover.js';
import type { Phrase, Rule } from './mark.js';
import { type Carrier, Counter, REMAINS_FROM } from './tally.js';
import type { PreparedBenchmark } from '../analysis/prepared-benchmark.js';
import type { AnalysisSet } from '../analysis/analysis-set.js';

const CUES_LISTED = 30;

/** The cues of one analysis set, strongest first. */
export interface CueSearch {
  prepared: PreparedBenchmark;
  marks: Marks;
  counter: Counter;
  /** Every phrase that was found, before any is folded into another. */
  unfolded: Cued[];
  phrases: Cued[];
  rules: Cued[];
}

export async function searchCues(prepared: PreparedBenchmark, analysed: AnalysisSet): Promise<CueSearch> {
  prepared.workers.report('Naming the cues', 0, 1);
  const marks = await marksOf(prepared);
  const counter = new Counter(prepared, analysed.indices);
  const unfolded = await discover(prepared, counter, marks.phrases);
  // "The lowest is wrong" and "the highest is right" tell one story, so each probe gives the rule that a solver would use.
  const ruled = (await discover(prepared, counter, marks.rules)).sort(
    (a, b) => Math.sign(b.z) - Math.sign(a.z),
  );
  const rules = firstOfEach(ruled, ({ mark }) => `${mark.view} ${mark.probe}`);
  rules.sort((a, b) => Math.abs(b.z) - Math.abs(a.z));
  return { prepared, marks, counter, unfolded, phrases: foldPhrases(unfolded), rules };
}

function solverAccuracy({ benchmark }: PreparedBenchmark, finding: Cued, everyRow: Counter): number {
  const scores = benchmark.rows.map(({ texts }) => 1 / texts.length);
  for (const { row, hit, chance } of everyRow.carriers(finding.mark, finding.tested))
    scores[row]! *= finding.z > 0 ? Number(hit) / chance : Number(!hit) / (1 - chance);
  return mean(scores);
}

type Listed = Record<'cues' | 'rules', Cue[]> & { cueCount: number; cuePositions: number[][] };

export function listCues({ prepared, counter, phrases, rules }: CueSearch): Listed {
  const everyRow = new Counter(prepared, [...prepared.benchmark.rows.keys()]);
  const idAt = idsOf(prepared.benchmark);
  const positionsOf = ({ mark, tested, z }: Cued): number[] => {
    const isCorrect = ({ hit }: Carrier): number => Number(hit === z > 0);
    const carriers = everyRow.carriers(mark, tested).sort((a, b) => isCorrect(b) - isCorrect(a));
    return carriers.map(({ row }) => prepared.benchmark.rows[row]!.position);
  };
  const listed = phrases.slice(0, CUES_LISTED);
  const cuePositions = [...listed, ...rules].map(positionsOf);
  const describe = (finding: Cued, at: number): Cue => ({
    ...nameOf(prepared, finding, counter),
    ...facing(finding, everyRow.tally(finding.mark, finding.tested)),
    z: Math.abs(finding.z),
    q: finding.q,
    ...('probe' in finding.mark &&
      prepared.rowStarts && { accuracy: solverAccuracy(prepared, finding, everyRow) }),
    examples: examplesOf(prepared, finding, counter, idAt),
    ids: cuePositions[at]!.map(idAt),
  });
  return {
    cues: listed.map(describe),
    cueCount: phrases.length,
    rules: rules.map((rule, at) => describe(rule, listed.length + at)),
    cuePositions,
  };
}

/** Which cues came, went and stayed between two versions of a benchmark. */
export function compareCues(
  old: CueSearch,
  current: CueSearch,
): Record<'gone' | 'came' | 'stayed', CueChange[]> {
  const identity = (mark: Phrase | Rule): string =>
    'tokens' in mark ? keyOf(mark) : `${mark.view}:${mark.name.replace(/ above .*/, '')}`;
  const changes = (own: CueSearch, other: CueSearch) => {
    const marks = new Map(
      [...other.marks.phrases, ...other.marks.rules].map((mark) => [identity(mark), mark]),
    );
    const found = new Set([...other.unfolded, ...other.rules].map(({ mark }) => identity(mark)));
    return [...own.rules, ...own.phrases.slice(0, CUES_LISTED)].map((finding) => {
      const key = identity(finding.mark);
      const mark = marks.get(key);
      const classes = [own, other].map(({ prepared }) => prepared.benchmark.classes);
      const tested = own.prepared.rowStarts ? 1 : classes[1]!.indexOf(classes[0]![finding.tested]!);
      const there = mark && tested >= 0 ? facing(finding, other.counter.tally(mark, tested)).z : null;
      const [before, after] = own === old ? [Math.abs(finding.z), there] : [there, Math.abs(finding.z)];
      // A cue can miss the other version's cut for discoveries and still be as strong there.
      const inBoth = found.has(key) ? (there ?? 0) > 0 : (there ?? 0) >= REMAINS_FROM;
      return { change: { ...nameOf(own.prepared, finding, own.counter), before, after }, key, inBoth };
    });
  };
  const [earlier, later] = [changes(old, current), changes(current, old)];
  const where = (list: typeof earlier, inBoth: boolean): CueChange[] =>
    list.filter((each) => each.inBoth === inBoth).map(({ change }) => change);
  const unlisted = earlier.filter(({ key }) => !later.some((each) => each.key === key));
  const stayed = where([...later, ...unlisted], true);
  return { gone: where(earlier, false), came: where(later, false), stayed };
}
