import { placeOf } from './own-letters.js';

/** Options that were written in one text, such as "Which? (A) this (B) that". */
export interface Unpacked {
  /** What comes before the first option. */
  stem: string;
  texts: string[];
  /** Each option's letter or number. */
  keys: string[];
  /** Whether the text could also be cut at other places. */
  uncertain: boolean;
}

interface Marker {
  key: string;
  /** 0 for A or 1, 1 for B or 2, and so on. */
  place: number;
  start: number;
  end: number;
  /** 2 at the start of a line, 1 after a space, otherwise 0. */
  prominence: number;
}

const MARKER =
  /[([（]([A-Za-z]|\d\d?)[)\]）]|(?<![\w.([（])(?:([A-Za-z])(?: ?\)|[.:：．、）])|(\d\d?)(?:[)、）]|[.:](?=\s)))/g;
const STARTS_TRIED = 8;

/** The markers of a text, grouped by how they are written. A style's name starts with its first key. */
function markersByStyle(text: string): Map<string, Marker[]> {
  const styles = new Map<string, Marker[]>();
  MARKER.lastIndex = 0;
  for (let match = MARKER.exec(text); match; match = MARKER.exec(text)) {
    const key = (match[1] ?? match[2] ?? match[3])!;
    const first = key >= 'a' ? 'a' : key >= 'A' ? 'A' : '1';
    let before = match.index - 1;
    while (text[before] === ' ' || text[before] === '\t') before--;
    const prominence = before < 0 || text[before] === '\n' ? 2 : before < match.index - 1 ? 1 : 0;
    const style = first + (match[1] === undefined ? match[0].at(-1)!.normalize('NFKC') : '()');
    if (!styles.has(style)) styles.set(style, []);
    styles
      .get(style)!
      .push({ key, place: placeOf(key), start: match.index, end: MARKER.lastIndex, prominence });
  }
  return styles;
}

/** A, B, C… from one start, each with some text after it. */
function runFrom(text: string, markers: readonly Marker[], start: number): Marker[] {
  const run = [markers[start]!];
  const isEmpty = (from: number, to?: number): boolean => text.slice(from, to).trim() === '';
  for (let at = start + 1; at < markers.length; at++) {
    const marker = markers[at]!;
    const last = run.at(-1)!;
    if (marker.place !== run.length || isEmpty(last.end, marker.start) || isEmpty(marker.end)) continue;
    // In "A. Vitamin B. B. Iron" the second of the two is the marker.
    const next = markers[at + 1];
    if (next?.place !== marker.place || !isEmpty(marker.end, next.start)) run.push(marker);
  }
  return run;
}

/** The longest run. Of equals, one that opens the text wins, and then the last, since options follow a question. */
function longestRun(text: string, markers: readonly Marker[]): Marker[] {
  const starts = markers.flatMap(({ place }, at) => (place === 0 ? [at] : [])).slice(-STARTS_TRIED);
  let best: Marker[] = [];
  for (const start of starts) {
    const run = runFrom(text, markers, start);
    if (run.length > best.length || (run.length === best.length && best[0]!.start > 0)) best = run;
  }
  return best;
}

/** Markers that start lines are trusted before those inside a line, such as the "E." of "E. coli". */
function bestRun(text: string, markers: readonly Marker[]): Marker[] {
  for (const least of [2, 1, 0]) {
    const prominent = markers.filter(({ prominence }) => prominence >= least);
    const run = prominent.length > 1 ? longestRun(text, prominent) : [];
    if (run.length > 1) return run;
  }
  return [];
}

function withoutSeparators(texts: string[]): string[] {
  const separator = texts[0]!.at(-1)!;
  const ends = (text: string): boolean => text.endsWith(separator);
  if (!',;|，；'.includes(separator) || !texts.slice(0, -1).every(ends)) return texts;
  return texts.map((text) => (ends(text) ? text.slice(0, -1).trimEnd() : text));
}

/** Cuts a text at its option markers. Capitals are preferred, since a question may number its own statements. */
export function unpack(text: string): Unpacked | undefined {
  const styles = markersByStyle(text);
  for (const first of 'Aa1') {
    let run: Marker[] = [];
    let rivals: Marker[] = [];
    for (const [style, markers] of styles) {
      const found = style.startsWith(first) ? bestRun(text, markers) : [];
      if (found.length > run.length) [run, rivals] = [found, markers];
    }
    if (run.length === 0) continue;
    // A spare marker matters only inside its own option or the one before it.
    const couldCut = (marker: Marker): boolean =>
      marker.place <= run.length &&
      marker !== run[marker.place] &&
      marker.prominence >= (run[marker.place]?.prominence ?? 0) &&
      marker.start > (run[marker.place - 1]?.start ?? -1) &&
      marker.start < (run[marker.place + 1]?.start ?? Infinity);
    return {
      stem: text.slice(0, run[0]!.start).trim(),
      texts: withoutSeparators(run.map(({ end }, at) => text.slice(end, run[at + 1]?.start).trim())),
      keys: run.map(({ key }) => key),
      uncertain: rivals.some(couldCut),
    };
  }
  return undefined;
}
