import type { InputFile } from '../file.js';
import { hasSignature } from './ascii.js';

// These stand apart from the decoders, so that a decoder loads only for a file that needs it.

export const isParquet = ({ bytes }: InputFile): boolean => hasSignature(bytes, 'PAR1') && bytes.includes(0);

/** An Arrow file, or a stream, which starts with the mark of its first message. */
export const isArrow = ({ bytes }: InputFile): boolean =>
  hasSignature(bytes, 'ARROW1\0') || hasSignature(bytes, '\xff\xff\xff\xff');

/** Whether a file is a zip archive, as Inspect's logs and xlsx workbooks are. @internal */
export function isZip({ bytes }: InputFile): boolean {
  return hasSignature(bytes, 'PK\x03\x04') || hasSignature(bytes, 'PK\x05\x06');
}
