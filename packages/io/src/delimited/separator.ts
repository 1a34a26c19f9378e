import { decode } from '../bytes/text.js';
import type { InputFile } from '../file.js';
import { commonest } from '../header.js';
import { type Cursor, RecordScanner } from './scanner.js';

/** Of two separators that fit equally well the earlier wins, because text seldom holds it by chance. */
const SEPARATORS = ['\t', ';', ',', '|'];
const SAMPLE_BYTES = 1 << 20;
const SAMPLE_RECORDS = 200;
const TOP: Cursor = { offset: 0, line: 1 };

interface Fit {
  separator: string;
  /** The share of records with the commonest width, where that is two or more. */
  evenness: number;
  width: number;
  splitsFirst: boolean;
}

function fitOf(file: InputFile, separator: string, quoting: boolean): Fit {
  const scanner = new RecordScanner(file, { separator, quoting }, TOP);
  const widths: number[] = [];
  let faults = 0;
  while (widths.length < SAMPLE_RECORDS && scanner.start < SAMPLE_BYTES && scanner.next()) {
    widths.push(scanner.width);
    if (scanner.fault) faults++;
  }
  const width = commonest(widths.filter((cells) => cells > 1));
  const even = widths.filter((cells) => cells === width).length;
  return {
    separator,
    width,
    evenness: Math.max(0, even - faults / 2) / Math.max(1, widths.length),
    splitsFirst: widths[0]! > 1,
  };
}

/** The separator of a file, and where its records start: after Excel's `sep=` line, if there is one. */
export function findSeparator(file: InputFile): { separator: string; from: Cursor } {
  const stated = /^"?sep=([\t!#-~])"?[,;\t]*(?:\r\n?|\n)/i.exec(decode(file.bytes, 0, 200));
  if (stated) return { separator: stated[1]!, from: { offset: stated[0].length, line: 2 } };

  const head = file.bytes.subarray(0, SAMPLE_BYTES);
  const fits = SEPARATORS.filter((separator) => head.includes(separator.charCodeAt(0)))
    .flatMap((separator) =>
      (separator === '\t' ? [true, false] : [true]).map((quoting) => fitOf(file, separator, quoting)),
    )
    .filter(({ evenness, splitsFirst }) => splitsFirst || evenness >= 0.5);
  const named = /\.(tsv|tab)(\.gz)?$/i.test(file.name) ? '\t' : ',';
  // A header holds the separator and little else, so it weighs as much as all other rows.
  const score = (fit: Fit): number => fit.evenness + (fit.splitsFirst ? 0.25 : 0);
  const [best] = fits.sort(
    (a, b) =>
      score(b) - score(a) || Number(b.separator === '\t') - Number(a.separator === '\t') || b.width - a.width,
  );
  return { separator: best?.separator ?? named, from: TOP };
}
