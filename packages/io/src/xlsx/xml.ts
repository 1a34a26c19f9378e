// eslint-disable-next-line @typescript-eslint/triple-slash-reference -- Packages that import these sources need it too.
/// <reference path="./saxen.d.ts" />
import { Parser } from 'saxen';
import type { InputFile } from '../file.js';
import { LIMITS, pastLimit } from '../limits.js';

/** An attribute's value, by its name without a prefix. */
type Attributes = (name: string) => string | undefined;

/** Elements are named without their prefix. `close` gets the text since the last tag. */
export interface XmlVisitor {
  open?(element: string, attribute: Attributes): void;
  close?(element: string, text: string): void;
}

const PIECE = 1 << 20;
const ENTITY = /&(?:#x([\da-f]+)|#(\d+)|(\w+));/gi;
const NAMED = new Map(Object.entries({ amp: '&', lt: '<', gt: '>', quot: '"', apos: "'" }));

// saxen's own decoder cuts a character reference to 16 bits, which breaks emoji.
function unescapeXml(text: string): string {
  return text
    .replace(/\r\n?/g, '\n')
    .replace(ENTITY, (whole, hex?: string, decimal?: string, name?: string) =>
      name ? (NAMED.get(name) ?? whole) : String.fromCodePoint(hex ? parseInt(hex, 16) : Number(decimal)),
    );
}

const localName = (name: string): string => name.slice(name.indexOf(':') + 1);

/** Streams an XML part past a visitor, so that a large sheet is never held as one string. */
export function visitXml({ name, bytes }: InputFile, visitor: XmlVisitor): void {
  let text = '';
  let untagged = 0;
  const parser = new Parser()
    .on('openTag', (element, attributes) => {
      text = '';
      untagged = 0;
      visitor.open?.(localName(element), (wanted) => {
        const all = attributes() || {};
        const value = all[wanted] ?? Object.entries(all).find(([key]) => localName(key) === wanted)?.[1];
        return value === undefined ? undefined : unescapeXml(value);
      });
    })
    .on('closeTag', (element) => {
      if (text.length > LIMITS.textBytes) throw pastLimit('textBytes', { file: name });
      visitor.close?.(localName(element), text);
      text = '';
    })
    .on('text', (piece) => (text += unescapeXml(piece)))
    .on('cdata', (piece) => (text += piece))
    .on('error', (error) => {
      throw error;
    });

  const decoder = new TextDecoder('utf-8', { fatal: true });
  for (let at = 0; at < bytes.length; at += PIECE) {
    if (untagged > LIMITS.textBytes + PIECE) throw pastLimit('textBytes', { file: name });
    untagged += PIECE;
    parser.write(decoder.decode(bytes.subarray(at, at + PIECE), { stream: at + PIECE < bytes.length }));
  }
  parser.end();
}

/** Joins the runs of a string, as `<si>` and `<is>` hold them, without the phonetic guides of East Asian text. */
export class StringRuns {
  private text = '';
  private committed = '';

  close(element: string, text: string): void {
    if (element === 't') this.text += text;
    if (element === 'rPh') this.text = this.committed;
  }

  open(element: string): void {
    if (element === 'rPh') this.committed = this.text;
  }

  take(): string {
    const { text } = this;
    this.text = '';
    return unescapeCell(text);
  }
}

/** Undoes the escapes, such as `_x000D_`, of characters that XML cannot hold. */
export function unescapeCell(text: string): string {
  return text.replace(/_x([\da-fA-F]{4})_/g, (_, hex: string) => String.fromCharCode(parseInt(hex, 16)));
}
