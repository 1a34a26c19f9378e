import { groupBy, listSome, quote, type Warning } from '@floor/core';

const looseForm = (name: string): string =>
  name.normalize('NFKC').toLowerCase().replace(/\s+/g, ' ').replace(/\.$/, '');

const KINDS = { questionId: 'question ids', engine: 'engines', wave: 'waves' };

/** Warns of names that are probably one name typed twice, which would split a cell or a wave in two. */
export function similarNames<Key extends keyof typeof KINDS>(
  rows: readonly Record<Key, string>[],
  keys: readonly Key[],
): Warning[] {
  return keys.flatMap((key) => {
    const forms = groupBy(new Set(rows.map((row) => row[key])), looseForm);
    const alike = [...forms.values()]
      .filter(({ length }) => length > 1)
      .map((names) => names.slice(0, 3).map(quote).join(' and '));
    const message = `These ${KINDS[key]} differ only in form, and are kept apart: ${listSome(alike, 3)}.`;
    return alike.length > 0 ? [{ code: 'similar_names', message }] : [];
  });
}
