/**
 * Orders texts by code point, whatever the locale. JavaScript's `<` orders by UTF-16 unit, which differs.
 * @internal
 */
export function compareText(a: string, b: string): number {
  const shared = Math.min(a.length, b.length);
  for (let i = 0; i < shared; i++) {
    if (a.charCodeAt(i) !== b.charCodeAt(i)) return a.codePointAt(i)! - b.codePointAt(i)!;
  }
  return a.length - b.length;
}

/** A count with its noun: "1 row", "1,210 rows". @internal */
export function countOf(count: number, singular: string, plural = `${singular}s`): string {
  return `${withThousands(count)} ${count === 1 ? singular : plural}`;
}

/** A whole number with commas between thousands, whatever the locale. @internal */
export function withThousands(count: number): string {
  return String(count).replace(/\B(?=(\d{3})+$)/g, ',');
}

/** The first few of a list for a message: "a, b, c and 4 more". A record stands for its name. @internal */
export function listSome(values: readonly (string | number | { name: string })[], most = 5): string {
  const names = values.slice(0, most).map((value) => (typeof value === 'object' ? value.name : value));
  const shown = names.join(', ');
  return values.length > most ? `${shown} and ${withThousands(values.length - most)} more` : shown;
}

/** The scripts that put no spaces between words, as the inside of a character class for the `u` flag. @internal */
export const UNSPACED_SCRIPTS: string = String.raw`\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}\p{sc=Tibetan}ー`;

/** A user's text as one word of a POSIX shell's command line. @internal */
export const shellWord = (word: string): string =>
  /^[\w@%+=:,./-]+$/.test(word) ? word : `'${word.replaceAll("'", `'\\''`)}'`;

/** A text of at most so many characters, with an ellipsis where it is cut. @internal */
export function truncate(text: string, most: number): string {
  const characters = [...text.slice(0, 2 * most + 1)];
  return characters.length > most ? `${characters.slice(0, most - 1).join('')}…` : text;
}
