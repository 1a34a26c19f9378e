import { distinct, groupBy, listSome, quote, type Warning, warningsFrom } from '@floor/core';

const looseForm = (name: string): string =>
  name.normalize('NFKC').toLowerCase().replace(/\s+/g, ' ').replace(/\.$/, '');

const KINDS = { questionId: 'question ids', engine: 'engines', wave: 'waves' };

/** Warns of names that are probably one name typed twice, which would split a cell or a wave in two. */
export function similarNames<Key extends keyof typeof KINDS>(
  rows: Record<Key, string>[],
  keys: Key[],
): Warning[] {
  return keys.flatMap((key) => {
    const alike = [...groupBy(distinct(rows, key), looseForm).values()].filter(({ length }) => length > 1);
    const listed = alike.map((names) => names.slice(0, 3).map(quote).join(' and '));
    const message = `These ${KINDS[key]} differ only in form, and are kept apart: ${listSome(listed, 3)}.`;
    return warningsFrom({ similar_names: alike.length && message });
  });
}
