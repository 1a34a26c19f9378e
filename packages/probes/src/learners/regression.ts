import { range } from '../design.js';
import type { Kernel } from '../kernel/kernel.js';
import { type LabelledRows, type Fit, labelledItems } from './learner.js';

/** The kernel fits this many models at once, one in each lane of a vector. */
export const MODELS_AT_ONCE = 4;
const QUAD = 4 * MODELS_AT_ONCE;
const LANES = [0, 1, 2, 3];
const inAll = (value: number): number[] => LANES.map(() => value);
const MOST_LINE_STEPS = 8;
/** A line search ends when its next step would change by less than this share. */
const LINE_TOLERANCE = 0.15;

/** A sparse matrix, which writes a row on request as pairs of a column and a value. */
export interface SparseRows {
  sizeOf: (row: number) => number;
  write: (row: number, at: number, columns: Uint32Array, values: Float32Array) => void;
}

/**
 * The items' features. The last columns may be `compound`: each stands for a sparse sum of further weights, as a word
 * does for its pieces, which spares writing those out for every item.
 */
export interface Regression {
  items: SparseRows;
  plainColumns: number;
  compound?: { columns: number; parts: SparseRows; partCount: number };
  /** The weight of ½‖w‖² against the summed loss: 1/C in liblinear's terms. */
  penalty: number;
  iterations: number;
}

type Stored = [starts: number, entries: number, rowCount: number];

function store(kernel: Kernel, { sizeOf, write }: SparseRows, rows: ArrayLike<number>): Stored {
  const starts = new Uint32Array(rows.length + 1);
  for (let i = 0; i < rows.length; i++) starts[i + 1] = starts[i]! + sizeOf(rows[i]!);
  const size = 2 * starts[rows.length]!;
  const stored: Stored = [kernel.copy(starts), kernel.reserve(4 * size), rows.length];
  const [columns, values] = [kernel.words(stored[1], size), kernel.floats(stored[1], size)];
  for (let i = 0; i < rows.length; i++) write(rows[i]!, 2 * starts[i]!, columns, values);
  return stored;
}

/** The rows that any fit learns from, and for each a quad of 1 for the fits that do. */
function trainingRows(rowCount: number, fits: readonly Fit[]): { rows: Uint32Array; learns: Float32Array } {
  const masks = new Uint8Array(rowCount);
  fits.forEach(({ learn }, lane) => learn.forEach((row) => (masks[row]! |= 1 << lane)));
  const rows = range(rowCount).filter((row) => masks[row]! > 0);
  const learns = new Float32Array(4 * rows.length).map((_, at) => (masks[rows[at >> 2]!]! >> (at & 3)) & 1);
  return { rows, learns };
}

/** Up to four models in the kernel's memory. A vector of weights is laid out as parts, plain columns, compound columns. */
class Models {
  private readonly width: number;
  private readonly partQuads: number;
  private readonly weightQuads: number;
  private readonly compoundQuads: number;
  private readonly parts: Stored | undefined;
  private readonly scratch: number;
  private readonly weights: number;

  constructor(
    private readonly kernel: Kernel,
    private readonly answers: LabelledRows,
    private readonly regression: Regression,
  ) {
    const { plainColumns, compound } = regression;
    this.width = Math.max(1, answers.classCount);
    this.partQuads = this.width * (compound?.partCount ?? 0);
    this.weightQuads = this.partQuads + this.width * plainColumns;
    this.compoundQuads = this.width * (compound?.columns ?? 0);
    this.parts = compound && store(kernel, compound.parts, range(compound.columns));
    this.scratch = kernel.reserve(3 * QUAD);
    this.weights = this.vector();
  }

  /** Minimises the penalised softmax loss by Polak and Ribière's conjugate gradients. */
  fit(fits: readonly Fit[]): void {
    const { kernel, weights, weightQuads, answers, scratch } = this;
    const { penalty, iterations } = this.regression;
    const base = kernel.top;
    const { rows, learns } = trainingRows(answers.answers.length, fits);
    const items = store(kernel, this.regression.items, labelledItems(answers, rows).items);
    const starts = new Uint32Array(rows.length + 1);
    const { classCount, itemStarts } = answers;
    rows.forEach(
      (row, i) => (starts[i + 1] = starts[i]! + (classCount || itemStarts[row + 1]! - itemStarts[row]!)),
    );
    const candidates = starts[rows.length]!;
    const right = rows.map((row) => answers.answers[row]!);
    const training = [starts, right, learns].map((each) => kernel.copy(each));
    const [scores, change, residuals] = [0, 1, 2].map(() => kernel.zeros(QUAD * candidates)) as Stored;
    const direction = this.vector();
    let [gradient, earlier] = [this.vector(), this.vector()];

    const look = (steps: readonly number[]): Float32Array => {
      kernel.floats(scratch, 4).set(steps);
      kernel.call.softmaxSlope(...training, rows.length, scores, change, scratch, residuals, scratch + QUAD);
      return kernel.floats(scratch + QUAD, 8).slice();
    };
    const all = inAll(1);
    let squares = inAll(0);
    look(inAll(0));
    for (let iteration = 0; iteration < iterations; iteration++) {
      [gradient, earlier] = [earlier, gradient];
      this.backward(items, residuals, gradient);
      this.combine(gradient, all, weights, inAll(penalty), weightQuads);
      const [before, across] = [squares, this.dot(gradient, earlier)];
      squares = this.dot(gradient, gradient);
      const momenta = LANES.map((lane) =>
        before[lane]! > 1e-12 ? Math.max(0, (squares[lane]! - across[lane]!) / before[lane]!) : 0,
      );
      this.combine(direction, momenta, gradient, inAll(-1), weightQuads);
      this.forward(items, direction, change);
      const steps = lineSearch(look, this.dot(weights, direction), this.dot(direction, direction), penalty);
      this.combine(weights, all, direction, steps, weightQuads);
      this.combine(scores, all, change, steps, candidates);
    }
    kernel.top = base;
  }

  score(rows: Uint32Array, lane: number): Float32Array {
    const { kernel } = this;
    const base = kernel.top;
    const { items } = labelledItems(this.answers, rows);
    const stored = store(kernel, this.regression.items, items);
    const count = items.length * this.width;
    const out = kernel.reserve(QUAD * count);
    this.forward(stored, this.weights, out);
    const quads = kernel.floats(out, 4 * count);
    kernel.top = base;
    return new Float32Array(count).map((_, candidate) => quads[4 * candidate + lane]!);
  }

  private vector(): number {
    return this.kernel.zeros(QUAD * (this.weightQuads + this.compoundQuads));
  }

  private forward(items: Stored, vector: number, out: number): void {
    const { kernel, width } = this;
    const compound = vector + QUAD * this.weightQuads;
    kernel.bytes(compound, QUAD * this.compoundQuads).fill(0);
    if (this.parts) kernel.call.multiply(...this.parts, width, vector, compound);
    kernel.bytes(out, QUAD * width * items[2]).fill(0);
    kernel.call.multiply(...items, width, vector + QUAD * this.partQuads, out);
  }

  private backward(items: Stored, residuals: number, vector: number): void {
    const { kernel, width } = this;
    kernel.bytes(vector, QUAD * (this.weightQuads + this.compoundQuads)).fill(0);
    kernel.call.multiplyTransposed(...items, width, residuals, vector + QUAD * this.partQuads);
    if (this.parts)
      kernel.call.multiplyTransposed(...this.parts, width, vector + QUAD * this.weightQuads, vector);
  }

  private combine(into: number, a: number[], from: number, b: number[], count: number): void {
    this.kernel.floats(this.scratch, 8).set([...a, ...b]);
    this.kernel.call.combine(into, from, count, this.scratch);
  }

  private dot(x: number, y: number): number[] {
    this.kernel.call.dot(x, y, this.weightQuads, this.scratch);
    return [...this.kernel.floats(this.scratch, 4)];
  }
}

/** Newton's method in a bracket, for each lane's best step. The last look is at the steps returned. */
function lineSearch(
  look: (steps: readonly number[]) => Float32Array,
  weightsAlong: readonly number[],
  squaredLengths: readonly number[],
  penalty: number,
): number[] {
  const brackets = LANES.map(() => ({ low: -Infinity, high: Infinity }));
  let steps = inAll(0);
  for (let tries = 0; ; tries++) {
    const seen = look(steps);
    const next = steps.map((step, lane) => {
      const slope = seen[lane]! + penalty * (weightsAlong[lane]! + step * squaredLengths[lane]!);
      const curvature = Math.max(0, seen[4 + lane]!) + penalty * squaredLengths[lane]!;
      if (!(curvature > 1e-12)) return step;
      const bracket = brackets[lane]!;
      bracket[slope < 0 ? 'low' : 'high'] = step;
      const newton = step - slope / curvature;
      if (Math.abs(newton - step) <= LINE_TOLERANCE * Math.abs(step)) return step;
      return newton > bracket.low && newton < bracket.high ? newton : (bracket.low + bracket.high) / 2;
    });
    if (tries === MOST_LINE_STEPS || next.every((step, lane) => step === steps[lane])) return steps;
    steps = next;
  }
}

/** Logistic regression over each row's candidates: multinomial for classes, and McFadden's conditional logit for options. */
export function regress(
  kernel: Kernel,
  rows: LabelledRows,
  regression: Regression,
  fits: readonly Fit[],
): Float32Array[] {
  const scores: Float32Array[] = [];
  for (let first = 0; first < fits.length; first += MODELS_AT_ONCE) {
    const some = fits.slice(first, first + MODELS_AT_ONCE);
    const base = kernel.top;
    const models = new Models(kernel, rows, regression);
    models.fit(some);
    scores.push(...some.map(({ score }, lane) => models.score(score, lane)));
    kernel.top = base;
  }
  return scores;
}
