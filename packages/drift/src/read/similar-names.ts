import { groupBy, listSome, quote, type Warning } from '@floor/core';

const looseForm = (name: string): string =>
  name.normalize('NFKC').toLowerCase().replace(/\s+/g, ' ').replace(/\.$/, '');

/** Warns of names that are probably one name typed twice, which would split a cell or a wave in two. */
export function similarNames(kind: string, names: readonly string[]): Warning[] {
  const alike = [...groupBy(new Set(names), looseForm).values()].filter(({ length }) => length > 1);
  if (alike.length === 0) return [];
  const listed = listSome(
    alike.map((group) => group.slice(0, 3).map(quote).join(' and ')),
    3,
  );
  return [
    { code: 'similar_names', message: `These ${kind} differ only in form, and are kept apart: ${listed}.` },
  ];
}
