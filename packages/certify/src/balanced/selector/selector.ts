import { seeded } from '@floor/stats';
import type { CueSearch } from '../../audit/cue-list.js';
import type { SeenTest } from '../../audit/seen-test.js';
import type { Study } from '../../audit/study.js';
import type { Trial } from '../../audit/trial.js';
import { cueGauge } from './cue-gauge.js';
import { familyGauge, ownersOf } from './family-gauge.js';
import { type Limits, Roster } from './roster.js';
import { scoreGauge } from './score-gauge.js';
import { largestExcess, lossOf, REMOVE, RETURN, takeStep, TOLERANCE } from './step.js';
import { allowingForUnits, type Gauge, sparingNoise, type Term } from './term.js';

/** The imbalances are measured anew after this share of the rows has moved, so there are at most 100 steps. */
const STEP_SHARE = 0.005;
/** Removal gives up after this many steps that do not lower the loss. */
const PATIENCE = 5;
const MOST_RETURN_STEPS = 20;

/** Removes the rows that bring the seen probes' imbalances to zero, and no further. It knows no sealed reader. */
export class Selector {
  private readonly roster: Roster;
  private readonly gauges: Gauge[];
  private readonly stepSize: number;
  private readonly unitOfRow: Uint32Array;

  constructor(
    private readonly study: Study,
    private readonly source: Trial,
    { seen, cues, limits }: { seen: SeenTest; cues: CueSearch; limits: Limits },
  ) {
    const { design, indices } = source;
    const random = seeded(study.seed, 'selector');
    const copies = new Uint32Array(study.benchmark.rows.length);
    for (const row of study.units.standIn) copies[row]!++;
    this.roster = new Roster(
      source,
      Uint32Array.from(indices, (index) => copies[index]!),
      limits,
      random,
    );
    this.stepSize = Math.ceil(STEP_SHARE * indices.length);

    this.unitOfRow = Uint32Array.from(
      indices.keys(),
      (row) => source.unitOfItem[design.rowStarts?.[row] ?? row]!,
    );

    const classes = [...design.classes.keys()];
    const standing = this.roster.standing();
    const owners = ownersOf(source, study.rowStarts?.at(-1) ?? copies.length);
    this.gauges = study.views
      .flatMap(({ readings }) => readings)
      .flatMap((reading, scorer) => {
        if ('scores' in reading) return [this.gaugeOf(seen.scores[0]![scorer]!, classes)];
        // A reader that learned the cue from the whole source must find nothing either.
        const learned = classes.map((tested) => this.gaugeOf(seen.scores[tested]![scorer]!, [tested]));
        return reading.model === 'vote'
          ? learned
          : [...learned, familyGauge(reading.features, source, owners, standing, random)];
      })
      .map(sparingNoise)
      .concat(allowingForUnits(cueGauge(cues, source), this.unitOfRow));
  }

  /** The kept rows, as indices into the benchmark. A copy shares the fate of the row that stands for it. */
  get kept(): number[] {
    const staying = new Set(this.source.indices.filter((_, row) => this.roster.kept[row]));
    const { standIn } = this.study.units;
    return [...standIn.keys()].filter((index) => staying.has(standIn[index]!));
  }

  /** Also balances a probe's scores as they are in a trial of the rows kept now. */
  addScores(trial: Trial, scores: Float64Array, tested: number): void {
    const { design } = this.source;
    const scoreOf = new Map(Array.from(trial.design.items, (item, i) => [item, scores[i]!]));
    this.gauges.push(
      this.gaugeOf(
        Float64Array.from(design.items, (item) => scoreOf.get(item) ?? 0),
        [tested],
      ),
    );
  }

  /** Removes rows until the terms are in balance. Returns whether the floor stopped it first. */
  async remove(): Promise<boolean> {
    const { roster } = this;
    let sinceBest: number[] = [];
    for (let best = Infinity, idle = 0; ;) {
      const terms = await this.measure();
      if (largestExcess(terms) <= TOLERANCE) return false;
      if (roster.isAtFloor) return true;
      if (lossOf(terms) < best) [best, idle, sinceBest] = [lossOf(terms), 0, []];
      const moved = ++idle > PATIENCE ? [] : takeStep(terms, roster, REMOVE, this.stepSize);
      if (moved.length === 0) break;
      sinceBest = sinceBest.concat(moved);
    }
    for (const row of sinceBest) roster.toggle(row);
    return false;
  }

  /** Puts back the rows that can return without upsetting the balance. */
  async putBack(): Promise<void> {
    let moved: number[] = [];
    for (let step = 0; ; step++) {
      const terms = await this.measure();
      if (largestExcess(terms) > TOLERANCE) break;
      moved = step < MOST_RETURN_STEPS ? takeStep(terms, this.roster, RETURN, this.stepSize) : [];
      if (moved.length === 0) return;
    }
    for (const row of moved) this.roster.toggle(row);
  }

  private gaugeOf(scores: Float64Array, classes: readonly number[]): Gauge {
    return allowingForUnits(scoreGauge(scores, this.source.design, classes), this.unitOfRow);
  }

  private async measure(): Promise<Term[]> {
    const standing = this.roster.standing();
    const total = this.source.rows.length;
    this.study.crew.report('Selecting rows', total - standing.keptCount, total / 2);
    const terms: Term[][] = [];
    for (const gauge of this.gauges) {
      terms.push(gauge(standing));
      await this.study.crew.breathe();
    }
    return terms.flat();
  }
}
