import { compareText, groupBy, InputError, listSome, optionName, quote } from '@floor/core';
import type { Findings } from '../findings.js';
import { type CellWaves, cellKey, chooseWaves, isReworded, orderWaves, type WaveChoice } from './cells.js';
import type { Attempt } from './observations.js';

/** Which waves a run speaks for, and how they are tested. */
export interface Design {
  /** In order, with those in which nothing was answered. */
  waves: string[];
  by: NonNullable<Findings['waveOrder']>;
  /** One wave is a baseline, two are compared, and more are monitored. */
  kind: 'baseline' | 'pair' | 'monitor';
}

interface Choice extends WaveChoice {
  eachWave?: boolean | undefined;
  waves?: readonly string[] | undefined;
  /** True if the files came in no order of the user's, as those of a folder do. */
  unordered?: boolean | undefined;
}

function refuse(code: string, option: string, message: string): never {
  throw new InputError({ code, message, option });
}

export function designOf(
  attempts: readonly Attempt[],
  { early, late, eachWave, waves: given, unordered }: Choice,
): Design {
  if (attempts.every(({ text }) => text === undefined))
    refuse(
      'no_answers',
      'textKey',
      'No row holds an answer: each has no text, or has a value in its "error" column.',
    );
  const { waves, by } = orderWaves(attempts, given);
  const names = [...waves.keys()];
  const known = listSome(names.map(quote), 20);
  for (const [option, name] of [
    ['early', early],
    ['late', late],
    ...(given ?? []).map((wave) => ['waves', wave]),
  ])
    if (name !== undefined && !waves.has(name))
      refuse('unknown_wave', option!, `There is no wave ${quote(name)}. The waves are ${known}.`);
  if (given && new Set(given).size < names.length)
    refuse('unknown_wave', 'waves', `Name every wave: ${known}.`);
  if (early !== undefined && early === late)
    refuse(
      'one_wave',
      'late',
      `${optionName('early')} and ${optionName('late')} both name the wave ${quote(early)}. Name two waves.`,
    );
  if (early !== undefined && late !== undefined && !(eachWave && names.indexOf(early) < names.indexOf(late)))
    return { waves: [early, late], by, kind: 'pair' };

  const files = new Set(attempts.map(({ file }) => file));
  const isAlphabetical = [...files].every((file, at, all) => at === 0 || compareText(all[at - 1]!, file) < 0);
  if (
    by === 'appearance' &&
    files.size >= names.length &&
    isAlphabetical &&
    names.length > (unordered ? 1 : 2)
  )
    refuse(
      'unknown_order',
      'waves',
      `Neither dates nor names tell the order of the waves ${known}. Give it, from the earliest, as in ${optionName('waves', names.join())}.`,
    );

  const chosen = names.slice(
    early === undefined ? 0 : names.indexOf(early),
    late === undefined ? undefined : names.indexOf(late) + 1,
  );
  return {
    waves: chosen,
    by,
    kind: chosen.length === 1 ? 'baseline' : chosen.length === 2 || eachWave === false ? 'pair' : 'monitor',
  };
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
  const engines = [...groupBy(attempts, ({ engine }) => engine).values()].map((own) => ({
    own,
    names: new Set(own.map(({ wave }) => wave)),
  }));
  const current = engines.filter(({ names }) => names.has(waves.at(-1)!));
  const each = engines.map(({ own, names }) => {
    // An engine that is captured on days of its own has its own latest wave.
    const isApart = !current.some((other) => [...names].some((name) => other.names.has(name)));
    const wave = isApart ? waves.findLast((name) => names.has(name))! : waves.at(-1)!;
    const due = [
      ...new Set(own.filter((attempt) => kind === 'baseline' || attempt.wave !== wave).map(cellKey)),
    ];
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
  return [
    ...groupBy(
      attempts.filter(({ model }) => model !== undefined),
      ({ engine }) => engine,
    ),
  ].flatMap(([engine, own]) => {
    const byWave = groupBy(own, ({ wave }) => wave);
    const named = waves
      .filter((wave) => byWave.has(wave))
      .map((wave) => ({ wave, models: [...new Set(byWave.get(wave)!.map(({ model }) => model!))] }));
    return named.slice(1).flatMap(({ wave, models }, at) => {
      const to = models.find((model) => !named[at]!.models.includes(model));
      return to === undefined ? [] : { engine, wave, from: named[at]!.models[0]!, to };
    });
  });
}
