import { refuse } from '@floor/core';
import { isMap, parseDocument } from 'yaml';
import { type Card, featuresOf, FRONT_MATTER } from './card.js';
import { cardName } from './split-names.js';
import type { FolderSplit, Split } from './split.js';

const [START, END] = ['<!-- floor:start -->', '<!-- floor:end -->'];
/** Keys of a card that list or count the source's files and rows. */
const OF_THE_SOURCE = ['configs', 'dataset_info', 'size_categories', 'train-eval-index'];

/** Whether Floor has written a section of this card. */
export const hasSection = (card: string): boolean =>
  card.includes(START) && card.lastIndexOf(END) > card.indexOf(START);

/**
 * The front matter with which `load_dataset` finds these splits, and reads them as it read the source's.
 * `columns` names those of files that have no header.
 */
export function loadingKeys(
  splits: readonly Split[],
  folder: FolderSplit | undefined,
  columns: readonly string[] | undefined,
): Card {
  const { config, card = {} } = folder ?? {};
  const kept = Object.entries(config ?? {}).filter(
    ([key]) => !['data_dir', 'data_files', 'default'].includes(key),
  );
  const configName = config?.config_name ?? 'default';
  const features = columns?.map((column) => ({ name: column, dtype: 'string' })) ?? featuresOf(card, config);
  return {
    configs: [
      {
        config_name: configName,
        ...Object.fromEntries(kept),
        // Without this, an option such as "None" would be read as missing.
        ...(columns && { column_names: columns, keep_default_na: false }),
        data_files: splits.map(({ name, paths }) => ({
          split: cardName(name),
          path: paths.map((path) => path.replaceAll('[', '[[]')),
        })),
      },
    ],
    dataset_info: features.length > 0 ? { config_name: configName, features } : undefined,
  };
}

/** What a new card takes over from the source's, such as its licence and its languages. */
export const inheritedKeys = (folder: FolderSplit | undefined): Card =>
  Object.fromEntries(Object.entries(folder?.card ?? {}).filter(([key]) => !OF_THE_SOURCE.includes(key)));

/** A card with Floor's section put in, or put in again, and these keys set in its front matter. The rest stays. */
export function cardWith(file: string, card: string, section: string, keys: Card = {}): string {
  const matter = FRONT_MATTER.exec(card);
  const body = card.slice(matter?.[0].length ?? 0);
  const marked = `${START}\n\n${section}\n${END}`;
  const text = hasSection(body)
    ? body.slice(0, body.indexOf(START)) + marked + body.slice(body.lastIndexOf(END) + END.length)
    : `${body.trimEnd()}${body.trim() || matter ? '\n\n' : ''}${marked}\n`;
  return withKeys(file, (matter?.[0] ?? '') + text, keys);
}

/** A card with these keys set in its front matter. A key whose value is undefined is taken out. */
export function withKeys(file: string, card: string, keys: Card): string {
  if (Object.keys(keys).length === 0) return card;
  const matter = FRONT_MATTER.exec(card);
  const text = card.slice(matter?.[0].length ?? 0);
  // YAML 1.1, which Hugging Face reads, needs quotes round names such as "no".
  const document = parseDocument(matter?.[1] ?? '', { compat: 'yaml-1.1', uniqueKeys: false });
  if (document.errors.length > 0 || (document.contents !== null && !isMap(document.contents)))
    refuse('bad_card', 'Its front matter is not a YAML map of keys.', { file });
  for (const [key, value] of Object.entries(keys)) {
    if (value !== undefined) document.set(key, document.createNode(value));
    else if (isMap(document.contents)) document.delete(key);
  }
  return `---\n${document.toString({ directives: false, lineWidth: 0 })}---\n${matter ? '' : '\n'}${text}`;
}
