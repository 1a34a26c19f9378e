/** "(A) red", "A. red", "A)red", "A、红", "1) red". A number needs a space after its point, unlike 1.5. */
const OWN_MARKER =
  /^\s*(?:[([（]([A-Z]|\d\d?)[)\]）]|([A-Z]) ?[.):：．、）]|(\d\d?)(?:[)、）]|[.:](?=\s))|([A-Z])\s(?:[-–]\s)?)\s*(?=\S)/i;
const BARE_MARKER = /^\s*(?:(?:option|choice|answer)\s+)?[([（]?([A-Z]|\d\d?)[)\]）]?[.:]?\s*$/i;

export const placeOf = (key: string): number =>
  /\d/.test(key) ? Number(key) - 1 : key.toUpperCase().charCodeAt(0) - 'A'.charCodeAt(0);
export const placeName = (place: number): string =>
  place < 26 ? String.fromCharCode(65 + place) : String(place + 1);

/** A number and a space is no marker, since options such as "1 hour" and "2 hours" are common. */
function markerOf(text: string): { key: string; rest: string } | undefined {
  const match = OWN_MARKER.exec(text);
  const key = match?.[1] ?? match?.[2] ?? match?.[3] ?? match?.[4];
  if (!match || key === undefined) return undefined;
  const rest = text.slice(match[0].length);
  // AQuA has rows such as "A)A)12".
  const again = match[0].trim();
  const isDoubled = /[)）]$/.test(again) && rest.startsWith(again) && rest !== again;
  return { key, rest: isDoubled ? rest.slice(again.length).trimStart() : rest };
}

/** Cuts the markers off options that each have one, in any order, as long as none is skipped or repeated. */
export function cutOwnLetters(texts: readonly string[]): { texts: string[]; keys: string[] } | undefined {
  const markers = texts.flatMap((text) => markerOf(text) ?? []);
  const keys = markers.map(({ key }) => key);
  const isRun = keys.length > 1 && texts.every((_, place) => keys.some((key) => placeOf(key) === place));
  return isRun ? { texts: markers.map(({ rest }) => rest), keys } : undefined;
}

/** For an untidy row in a file of lettered options: cuts each marker that fits its place, if most do. */
export function cutSomeLetters(texts: readonly string[]): string[] {
  const cut = texts.map((text, place) => {
    const marker = markerOf(text);
    if (marker && placeOf(marker.key) === place) return marker.rest;
    const bare = `^${placeName(place % 26)}(?:[,?？，]\\s*|(?=\\p{Lu}\\p{Ll}|\\p{Lo}))(?=\\S)`;
    return text.replace(new RegExp(bare, 'u'), '');
  });
  return 2 * cut.filter((text, place) => text !== texts[place]).length >= texts.length ? cut : [...texts];
}

/** Whether a text only names an option, as "B" and "(2)" do. */
export const isBareMarker = (text: string): boolean => BARE_MARKER.test(text);

/** Whether options are only A, B, C… or 1, 2, 3…, in that order. */
export const areBareMarkers = (texts: readonly string[]): boolean =>
  texts.length > 1 && texts.every((text, place) => placeOf(BARE_MARKER.exec(text)?.[1] ?? '0') === place);
