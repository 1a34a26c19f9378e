import { compareText, distinct, groupBy, listSome, optionName, quote, refuse } from '@floor/core';
import type { Findings } from '../findings.js';
import type { DriftOptions } from '../options.js';
import {
  cellKey,
  type CellWaves,
  chooseWaves,
  isReworded,
  orderWaves,
  type WaveChoice,
  type WaveOrder,
} from './cells.js';
import type { Attempt } from './observations.js';

/** Which waves a run speaks for, and how they are tested. */
export interface Design {
  /** In order, with those in which nothing was answered. */
  waves: string[];
  by: WaveOrder['by'];
  /** One wave is a baseline, two are compared, and more are monitored. */
  kind: 'baseline' | 'pair' | 'monitor';
}

type Choice = Pick<DriftOptions, 'early' | 'late' | 'eachWave' | 'waves' | 'unordered'>;

export function designOf(attempts: readonly Attempt[], choice: Choice): Design {
  const { early, late, eachWave, waves: given, unordered } = choice;
  const unanswered = 'No row holds an answer: each has no text, or has a value in its "error" column.';
  if (attempts.every(({ text }) => text === undefined))
    refuse('no_answers', unanswered, { option: 'textKey' });
  const { waves, by } = orderWaves(attempts, given);
  const names = [...waves.keys()];
  const known = listSome(names.map(quote), 20);
  for (const [option, named] of Object.entries({ early, late, waves: given })) {
    const name = [named ?? []].flat().find((each) => !waves.has(each));
    if (name !== undefined)
      refuse('unknown_wave', `There is no wave ${quote(name)}. The waves are ${known}.`, { option });
  }
  if (given && new Set(given).size < names.length)
    refuse('unknown_wave', `Name every wave: ${known}.`, { option: 'waves' });
  const [from, to] = [names.indexOf(early ?? names[0]!), names.indexOf(late ?? names.at(-1)!)];
  if (early !== undefined && late !== undefined) {
    const same = `${optionName('early')} and ${optionName('late')} both name the wave ${quote(early)}. Name two waves.`;
    if (early === late) refuse('one_wave', same, { option: 'late' });
    if (!(eachWave && from < to)) return { waves: [early, late], by, kind: 'pair' };
  }

  const files = distinct(attempts, 'file');
  const isAlphabetical = files.slice(1).every((file, at) => compareText(files[at]!, file) < 0);
  const isByFile = by === 'appearance' && files.length >= names.length && isAlphabetical;
  const noOrder = `Neither dates nor names tell the order of the waves ${known}. Give it, from the earliest, as in ${optionName('waves', names.join())}.`;
  if (isByFile && names.length > (unordered ? 1 : 2)) refuse('unknown_order', noOrder, { option: 'waves' });

  const chosen = names.slice(from, to + 1);
  const kind =
    chosen.length === 1 ? 'baseline' : chosen.length === 2 || eachWave === false ? 'pair' : 'monitor';
  return { waves: chosen, by, kind };
}

/**
 * The questions that the latest wave should speak for, and those of them that it can: answered, in the wording that they
 * last had. Of several engines it is the one with the least share, since the others would hide its outage.
 */
export function coverageOf(
  attempts: readonly Attempt[],
  cells: readonly CellWaves[],
  { waves, kind }: Design,
  choice: WaveChoice,
): NonNullable<Findings['coverage']> {
  const answered = new Map(cells.map((cell) => [cellKey(cell), cell]));
  const byEngine = groupBy(attempts, ({ engine }) => engine);
  const engines = Array.from(byEngine.values(), (own) => ({ own, names: new Set(distinct(own, 'wave')) }));
  const current = engines.filter(({ names }) => names.has(waves.at(-1)!));
  const each = engines.map(({ own, names }) => {
    // An engine that is captured on days of its own has its own latest wave.
    const isApart = !current.some((other) => [...names].some((name) => other.names.has(name)));
    const wave = isApart ? waves.findLast((name) => names.has(name))! : waves.at(-1)!;
    const due = [...new Set(own.filter((asked) => kind === 'baseline' || asked.wave !== wave).map(cellKey))];
    const isCompared = (cell: CellWaves | undefined): boolean => {
      if (!cell || kind === 'baseline') return cell !== undefined;
      const pair = kind === 'monitor' ? cell.waves.slice(-2) : chooseWaves(cell, choice);
      return pair?.[1]?.name === wave && !isReworded(pair[0]!, pair[1]);
    };
    return { wave, compared: due.filter((key) => isCompared(answered.get(key))).length, of: due.length };
  });
  const share = ({ compared, of }: (typeof each)[number]): number => (of === 0 ? 1 : compared / of);
  return each.reduce((a, b) => (share(b) < share(a) ? b : a));
}

/** Each wave in which an engine's replies name a model that they did not name in its wave before. */
export function modelChanges(attempts: readonly Attempt[], { waves }: Design): Findings['models'] {
  const naming = attempts.filter(({ model }) => model !== undefined);
  return [...groupBy(naming, ({ engine }) => engine)].flatMap(([engine, own]) => {
    const byWave = groupBy(own, ({ wave }) => wave);
    const named = waves.flatMap((wave) =>
      byWave.has(wave) ? { wave, models: distinct(byWave.get(wave)!, 'model') } : [],
    );
    return named.slice(1).flatMap(({ wave, models }, at) => {
      const to = models.find((model) => !named[at]!.models.includes(model));
      return to === undefined ? [] : { engine, wave, from: named[at]!.models[0]!, to };
    });
  });
}
