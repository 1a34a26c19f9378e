import {
  commonest,
  countBy,
  groupBy,
  optionName,
  quote,
  toNumber,
  type Warning,
  warningsFrom,
} from '@floor/core';
import { aStar } from '@floor/probes';
import { auroc, sum } from '@floor/stats';
import type { Benchmark } from '../benchmark/benchmark.js';
import type { AnalysisSet } from './analysis-set.js';

/** A column gives the label away if it spares this share of the majority guess's errors, well beyond chance. */
const LEAST_ERRORS_SPARED = 0.3;
const LEAST_Z = 4;
const ORDER_BLOCKS = 10;

const percent = (share: number): string => `${(100 * share).toFixed(0)}%`;

/** The accuracy of guessing each label from the other rows with the same key, or from all rows if there are none. */
function guessedFrom(keys: readonly (string | number)[], labels: readonly number[]): number {
  const usual = commonest(labels);
  let right = 0;
  for (const members of groupBy(labels.keys(), (row) => keys[row]).values()) {
    const [most = 0, second = 0] = [...countBy(members, (row) => labels[row]).values()].sort((a, b) => b - a);
    if (members.length === 1) right += Number(labels[members[0]!] === usual);
    else if (most - 1 >= second) right += most - 1 > second ? most : most / 2;
  }
  return right / labels.length;
}

/** How well keys tell the labels, in words, if they give them away. */
function giveaway(keys: readonly (string | number)[], labels: readonly number[]): string | false {
  const base = Math.max(...countBy(labels, (label) => label).values()) / labels.length;
  const accuracy = guessedFrom(keys, labels);
  const [gain, error] = [accuracy - base, Math.sqrt((base * (1 - base)) / labels.length)];
  const isClear = gain >= LEAST_ERRORS_SPARED * (1 - base) && gain > LEAST_Z * error;
  return isClear && `it alone gives ${percent(accuracy)} of the answers, against ${percent(base)} by chance`;
}

function numericGiveaway(values: readonly string[], labels: readonly number[]): string | false {
  const numbers = values.map(toNumber);
  if (!labels.every((label) => label < 2) || !numbers.every((value) => value !== undefined)) return false;
  const [ones, share] = [sum(labels), aStar(auroc(numbers, labels))];
  const deviation = Math.sqrt((labels.length + 1) / (12 * ones * (labels.length - ones)));
  const isClear = share - 0.5 > Math.max(LEAST_ERRORS_SPARED, LEAST_Z * deviation);
  return isClear && `its values rank the answers at A* ${share.toFixed(2)}`;
}

/** Warns of a stratum, a column or a row order that tells the labels without the texts. */
export function tellingColumns(benchmark: Benchmark, { rows, indices }: AnalysisSet): Warning[] {
  if (benchmark.shape === 'paired') return [];
  const { stratumKey, idKey } = benchmark.mapping;
  const labels = rows.map(({ answer }) => answer);
  const note = (kind: string, subject: string, how: string | false, advice: string): Warning[] =>
    warningsFrom({
      [`${kind}_gives_label`]: how && `The ${subject} gives the label away: ${how}. ${advice}`,
    });

  const strata = rows.map(({ stratum = '' }) => stratum);
  const byStratum = stratumKey !== undefined && giveaway(strata, labels);
  const withinStrata = `The probes are tested within strata, so wording that only tells the stratum does not count as a leak here; audit without ${optionName('stratumKey')} too.`;
  const columns = benchmark.otherColumns.map(({ name, values }) => ({
    name,
    values: indices.map((at) => values[at]!),
  }));
  if (idKey !== undefined) columns.push({ name: idKey, values: rows.map(({ id }) => id) });
  const block = labels.map((_, row) => Math.floor((ORDER_BLOCKS * row) / labels.length));
  const byOrder = giveaway(block, labels) || giveaway([-1, ...labels], labels);
  return [
    ...note('stratum', `stratum ${quote(stratumKey)}`, byStratum, withinStrata),
    ...columns.flatMap(({ name, values }) => {
      const how = giveaway(values, labels) || numericGiveaway(values, labels);
      return note('column', `column ${quote(name)}`, how, 'Keep it from the system under test.');
    }),
    ...note('order', 'row order', byOrder, 'Shuffle the rows before taking a part of them.'),
  ];
}
