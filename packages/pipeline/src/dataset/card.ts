// The keys are those of a Hugging Face data set card: https://huggingface.co/docs/hub/datasets-manual-configuration
import { isRecord, type Table, toText, valueAt } from '@floor/core';

/** A card's front matter. */
export type Card = Readonly<Record<string, unknown>>;
/** An entry of its `configs`. */
export type Config = Card & { config_name: string };

export const CARD_FILE = 'README.md';
export const FRONT_MATTER = /^\s*---[ \t]*\r?\n((?:[^]*?\n)?)---[ \t]*(?:\r?\n|$)/;

export const listOf = (value: unknown): unknown[] => [value ?? []].flat();

export const configsOf = (card: Card): Config[] =>
  listOf(card.configs)
    .filter(isRecord)
    .map((config) => ({ ...config, config_name: toText(config.config_name) ?? 'default' }));

/** The features that a card lists for a config. */
export function featuresOf(card: Card, config: Config | undefined): Card[] {
  const infos = listOf(card.dataset_info).filter(isRecord);
  const name = config?.config_name;
  const info =
    infos.find((each) => (toText(each.config_name) ?? name) === name) ??
    (config || infos.length > 1 ? undefined : infos[0]);
  return listOf(info?.features).filter(isRecord);
}

export function classNamesOf(features: readonly Card[]): Table['classNames'] {
  const named = features.flatMap((feature) => {
    const names = valueAt(feature, 'dtype.class_label.names');
    return typeof names === 'object' && names !== null
      ? [[String(feature.name), Object.values(names).map(String)] as const]
      : [];
  });
  return named.length > 0 ? Object.fromEntries(named) : undefined;
}
