import { distinct, listSome, optionName, quote, refuse } from '@floor/core';
import type { Config } from './card.js';
import { cardName, SPLIT_WORDS, wordsOf } from './split-names.js';
import type { Split } from './split.js';

type Kind = keyof typeof SPLIT_WORDS;

const quoted = (names: readonly string[]): string => listSome(names.map(quote), 20);

/** The config that `split` names, or else the card's default, and what is left of `split`. */
export function chooseConfig(
  configs: readonly Config[],
  folder: string,
  split = '',
): { config?: Config; name?: string } {
  const named = (name: string): Config | undefined => configs.find((each) => each.config_name === name);
  const slash = split.lastIndexOf('/');
  const asked = named(split.slice(0, Math.max(0, slash)));
  if (asked) return { config: asked, name: split.slice(slash + 1) || undefined };
  if (configs.length > 1 && named(split)) return { config: named(split) };
  const config =
    configs.length > 1
      ? (configs.find((each) => each.default === true) ?? named('default') ?? named('all'))
      : configs[0];
  if (configs.length === 0 || (config && slash < 0)) return { config, name: split || undefined };
  const example = optionName('split', `${configs[0]!.config_name}/${split.slice(slash + 1) || 'test'}`);
  const message = `Its card has the configs ${quoted(distinct(configs, 'config_name'))}. Choose one, as in ${example}.`;
  refuse('unknown_config', message, { file: folder, option: 'split' });
}

/** The split with a usual name of this kind, or else all whose names hold one, such as `test_r1`. */
function ofKind(splits: readonly Split[], kind: Kind): Split[] {
  const words: readonly string[] = SPLIT_WORDS[kind];
  const usual = words.map((word) => splits.find(({ name }) => name.toLowerCase() === word)).find(Boolean);
  return usual ? [usual] : splits.filter(({ name }) => wordsOf(name).some((word) => words.includes(word)));
}

const kindOf = (name: string): Kind | undefined =>
  (Object.keys(SPLIT_WORDS) as Kind[]).find((kind) =>
    (SPLIT_WORDS[kind] as readonly string[]).includes(name),
  );

export function chooseSplit(splits: readonly Split[], folder: string, name: string | undefined): Split {
  const kind = name === undefined ? undefined : kindOf(name);
  const exact = splits.filter((split) => split.name === name);
  const tiers =
    name === undefined
      ? [ofKind(splits, 'test'), ofKind(splits, 'validation'), splits]
      : [exact, splits.filter((split) => split.name === cardName(name)), kind ? ofKind(splits, kind) : []];
  const [split, ...rivals] = tiers.find((tier) => tier.length > 0) ?? [];
  const [all, place] = [
    `Its splits are ${quoted(distinct(splits, 'name'))}.`,
    { file: folder, option: 'split' },
  ];
  if (!split) refuse('unknown_split', `It has no split ${quote(name)}. ${all}`, place);
  if (rivals.length > 0) refuse('ambiguous_split', `${all} Choose one with ${optionName('split')}.`, place);
  return split;
}

/** The split that may stand in for a test split whose labels are withheld. */
export function standIn(splits: readonly Split[], tested: Split): Split | undefined {
  const [validation, ...rivals] = ofKind(splits, 'validation');
  return rivals.length === 0 && validation !== tested ? validation : undefined;
}

/** The splits that could be the tested one's training split. Of several, `train_r1` goes with `test_r1`. */
export function trainingSplits(splits: readonly Split[], tested: Split): Split[] {
  const all = ofKind(splits, 'train');
  if (all.includes(tested) || ofKind([tested], 'train').length > 0) return [];
  const suffixOf = ({ name }: Split): string => name.replace(/^[a-z]+/i, '');
  const paired = splits.filter(
    (split) => ofKind([split], 'train').length > 0 && suffixOf(split) === suffixOf(tested),
  );
  return paired.length === 1 ? paired : all;
}
