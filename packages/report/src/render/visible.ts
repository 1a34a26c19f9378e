// Controls, line separators and the marks that reorder text. Tabs and line feeds are left to the caller.
const UNSEEN = /(?![\t\n])[\p{Cc}\p{Cs}\p{Bidi_Control}\u2028\u2029]/gu;

/** Spells out every character that could drive a terminal or reorder a line, such as `\u001b`. */
export function visible(text: string): string {
  return text
    .replaceAll('\r\n', '\n')
    .replace(UNSEEN, (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`);
}

/** As `visible`, for a place that holds one line. */
export const visibleLine = (text: string): string => visible(text).replace(/[\t\n]/g, ' ');

const ENTITIES: Record<string, string> = { '&': '&amp;', '<': '&lt;', '>': '&gt;', '"': '&quot;' };

/** Text for HTML or SVG, between tags or in a double-quoted attribute. */
export const escapeMarkup = (text: string): string =>
  visible(text).replace(/[&<>"]/g, (mark) => ENTITIES[mark]!);
