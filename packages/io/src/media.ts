import { listSome, quote, unlessThrown, type Warning } from '@floor/core';

/** How Base64 starts for PNG, JPEG, GIF, WebP or WAV, MP3, FLAC and Ogg, and how a data URL does. */
const ENCODED_MEDIA = /^(?:iVBORw0KGgo|\/9j\/|R0lGOD|UklGR|SUQz|ZkxhQ|T2dnU|data:(?:image|audio|video)\\?\/)/;

/** Whether a text that starts like this is a picture or a sound, to which the limit on texts does not apply. */
export const isEncodedMedia = (text: string): boolean => ENCODED_MEDIA.test(text);

/** Whether a struct's fields are those in which Hugging Face keeps a picture, a sound or a document. */
export const areMediaFields = (names: readonly string[]): boolean =>
  names.includes('sampling_rate') || (names.includes('bytes') && names.includes('path'));

const strictUtf8 = new TextDecoder('utf-8', { fatal: true, ignoreBOM: true });

/** The text that bytes spell, if they are UTF-8. Some writers store text as plain bytes. */
export const textIn = (bytes: Uint8Array): string | undefined => unlessThrown(() => strictUtf8.decode(bytes));

/** Whether a column's value is, or holds, bytes that are no text. */
export function holdsMedia(value: unknown): boolean {
  if (value instanceof Uint8Array) return textIn(value) === undefined;
  return (
    typeof value === 'object' && !ArrayBuffer.isView(value) && Object.values(value ?? {}).some(holdsMedia)
  );
}

export function mediaWarning(file: string, columns: readonly string[]): Warning[] {
  if (columns.length === 0) return [];
  const message = `The pictures, sounds or other bytes in ${listSome(columns.map(quote))} of ${file} were not read, so a shortcut in them would be missed.`;
  return [{ code: 'media_skipped', message }];
}
