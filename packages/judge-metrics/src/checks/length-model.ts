// Length-controlled scores, after Dubois et al. (2024): logit P(win) = system + slope × tanh(gap / its SD) + question.

import { type Estimate, exp, mean, wilsonInterval } from '@floor/stats';

/** The precision of a Gaussian prior on each question's term. */
const RIDGE = 0.25;
/** A weak pull to 0 on the other terms, which keeps them finite for a system that always wins. */
const PULL = 1e-3;

/** One system's answers. A win may be a probability, and questions are numbered from 0. */
export interface Answers {
  questions: number[];
  wins: number[];
  gaps: number[];
}

type Visitor = (residual: number, weight: number, x: number, question: number) => void;

const logistic = (logit: number): number => 1 / (1 + exp(-logit));
const damped = (step: number): number => Math.max(-1, Math.min(1, step));

function squashed(gaps: readonly number[]): number[] {
  const centre = mean(gaps);
  const spread = Math.sqrt(mean(gaps.map((gap) => (gap - centre) ** 2))) || Math.abs(centre) || 1;
  return gaps.map((gap) => 2 * logistic((2 * gap) / spread) - 1);
}

/** Each system's mean win with its gaps set to 0. The interval is by the delta method, clustered by question. */
export function controlledWins(systems: readonly Answers[], questionCount: number): Estimate[] {
  const xs = systems.map(({ gaps }) => squashed(gaps));
  const [levels, difficulty] = [new Float64Array(systems.length), new Float64Array(questionCount)];
  let slope = 0;
  const visit = (system: number, each: Visitor): void => {
    const { questions, wins } = systems[system]!;
    questions.forEach((question, at) => {
      const fitted = logistic(levels[system]! + slope * xs[system]![at]! + difficulty[question]!);
      each(wins[at]! - fitted, fitted * (1 - fitted), xs[system]![at]!, question);
    });
  };

  // Newton's steps by turns: for the systems with the slope, and for the questions.
  let sums: { residual: number; weight: number; centre: number }[] = [];
  for (let turn = 0, moved = 1; turn < 200 && moved > 1e-5; turn++) {
    let [gradient, curvature] = [-PULL * slope, PULL];
    sums = systems.map((_, system) => {
      let [residual, weight, moment] = [-PULL * levels[system]!, PULL, 0];
      visit(system, (r, w, x) => {
        residual += r;
        weight += w;
        moment += w * x;
        gradient += r * x;
        curvature += w * x * x;
      });
      gradient -= (moment * residual) / weight;
      curvature -= (moment * moment) / weight;
      return { residual, weight, centre: moment / weight };
    });
    const step = damped(gradient / curvature);
    slope += step;
    const steps = sums.map(({ residual, weight, centre }) => damped(residual / weight - centre * step));
    steps.forEach((own, system) => (levels[system]! += own));
    const moves = steps.map((own, system) => Math.abs(own) * Math.min(1, sums[system]!.weight));
    moved = Math.max(Math.abs(step), ...moves);

    const [slopes, curves] = [difficulty.map((own) => -RIDGE * own), difficulty.map(() => RIDGE)];
    for (const system of systems.keys())
      visit(system, (r, w, _, question) => {
        slopes[question]! += r;
        curves[question]! += w;
      });
    slopes.forEach((own, question) => (difficulty[question]! += damped(own / curves[question]!)));
    // The questions' mean belongs to the systems, which have no ridge.
    const shift = mean(difficulty);
    difficulty.forEach((_, question) => (difficulty[question]! -= shift));
    levels.forEach((_, system) => (levels[system]! += shift));
  }

  const [scores, moments] = [new Float64Array(questionCount), new Float64Array(questionCount)];
  const weights = new Float64Array(questionCount).fill(RIDGE);
  let information = PULL;
  sums.forEach(({ centre }, system) =>
    visit(system, (r, w, x, question) => {
      scores[question]! += r * (x - centre);
      moments[question]! += w * (x - centre);
      weights[question]! += w;
      information += w * (x - centre) ** 2;
    }),
  );
  moments.forEach((moment, question) => (information -= (moment * moment) / weights[question]!));

  return systems.map(({ questions }, system) => {
    const controlled = (question: number): number => logistic(levels[system]! + difficulty[question]!);
    const value = mean(questions.map(controlled));
    const gradient = mean(questions.map((question) => controlled(question) * (1 - controlled(question))));
    const { weight, centre } = sums[system]!;
    const influences = scores.map((score) => (-gradient * centre * score) / information);
    visit(system, (r, _, __, question) => {
      influences[question]! += (controlled(question) - value) / questions.length + (gradient * r) / weight;
    });
    const variance = influences.reduce((total, influence) => total + influence * influence, 0);
    // Wilson's form stays on the scale. With next to no spread, it has the width of so many passes.
    const size = Math.min(10 * new Set(questions).size, (value * (1 - value)) / variance);
    const trials = value * (1 - value) * questions.length < 1 ? Math.min(size, questions.length) : size;
    return { value, ...wilsonInterval(value * trials, trials) };
  });
}
