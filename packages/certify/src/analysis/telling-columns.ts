import { groupBy, optionName, quote, toNumber, type Warning } from '@floor/core';
import { aStar } from '@floor/probes';
import { auroc } from '@floor/stats';
import type { Benchmark } from '../benchmark/benchmark.js';
import type { AnalysisSet } from './analysis-set.js';

/** A column gives the label away if it spares this share of the majority guess's errors, well beyond chance. */
const LEAST_ERRORS_SPARED = 0.3;
const LEAST_Z = 4;
const ORDER_BLOCKS = 10;

const percent = (share: number): string => `${(100 * share).toFixed(0)}%`;

/** The accuracy of guessing each label from the other rows with the same key, or from all rows if there are none. */
function guessedFrom(keys: readonly (string | number)[], labels: readonly number[]): number {
  const tally = (members: readonly number[]): [number, number][] =>
    [...groupBy(members, (row) => labels[row]!)]
      .map(([label, rows]): [number, number] => [label, rows.length])
      .sort((a, b) => b[1] - a[1]);
  const commonest = tally([...labels.keys()])[0]![0];
  let right = 0;
  for (const members of groupBy(labels.keys(), (row) => keys[row]).values()) {
    const [[label, most], [, second] = [0, 0]] = tally(members) as [[number, number], [number, number]?];
    if (members.length === 1) right += Number(label === commonest);
    else if (most - 1 >= second) right += most - 1 > second ? most : most / 2;
  }
  return right / labels.length;
}

/** How well keys tell the labels, in words, if they give them away. */
function giveaway(keys: readonly (string | number)[], labels: readonly number[]): string | undefined {
  const base = Math.max(
    ...[...groupBy(labels, (label) => label).values()].map((rows) => rows.length / labels.length),
  );
  const accuracy = guessedFrom(keys, labels);
  const gain = accuracy - base;
  const isClear =
    gain >= LEAST_ERRORS_SPARED * (1 - base) &&
    gain > LEAST_Z * Math.sqrt((base * (1 - base)) / labels.length);
  return isClear
    ? `it alone gives ${percent(accuracy)} of the answers, against ${percent(base)} by chance`
    : undefined;
}

function numericGiveaway(values: readonly string[], labels: readonly number[]): string | undefined {
  const numbers = values.map(toNumber);
  if (!labels.every((label) => label < 2) || !numbers.every((value) => value !== undefined)) return undefined;
  const ones = labels.filter((label) => label === 1).length;
  const share = aStar(auroc(numbers, labels));
  const deviation = Math.sqrt((labels.length + 1) / (12 * ones * (labels.length - ones)));
  return share - 0.5 > Math.max(LEAST_ERRORS_SPARED, LEAST_Z * deviation)
    ? `its values rank the answers at A* ${share.toFixed(2)}`
    : undefined;
}

/** Warns of a stratum, a column or a row order that tells the labels without the texts. */
export function tellingColumns(
  { shape, mapping, otherColumns }: Benchmark,
  { rows, indices }: AnalysisSet,
): Warning[] {
  if (shape === 'paired') return [];
  const labels = rows.map(({ answer }) => answer);
  const warnings: Warning[] = [];
  const note = (code: string, subject: string, how: string | undefined, advice: string): void => {
    if (how) warnings.push({ code, message: `${subject} gives the label away: ${how}. ${advice}` });
  };

  if (mapping.stratumKey !== undefined) {
    const how = giveaway(
      rows.map(({ stratum = '' }) => stratum),
      labels,
    );
    note(
      'stratum_gives_label',
      `The stratum ${quote(mapping.stratumKey)}`,
      how,
      `The probes are tested within strata, so wording that only tells the stratum does not count as a leak here; audit without ${optionName('stratumKey')} too.`,
    );
  }
  const ids = mapping.idKey === undefined ? [] : [{ name: mapping.idKey, values: rows.map(({ id }) => id) }];
  for (const { name, values } of [
    ...otherColumns.map(({ name, values }) => ({ name, values: indices.map((index) => values[index]!) })),
    ...ids,
  ]) {
    note(
      'column_gives_label',
      `The column ${quote(name)}`,
      giveaway(values, labels) ?? numericGiveaway(values, labels),
      'Keep it from the system under test.',
    );
  }
  const block = labels.map((_, row) => Math.floor((ORDER_BLOCKS * row) / labels.length));
  const previous = labels.map((_, row) => labels[row - 1] ?? -1);
  note(
    'order_gives_label',
    'The row order',
    giveaway(block, labels) ?? giveaway(previous, labels),
    'Shuffle the rows before taking a part of them.',
  );
  return warnings;
}
