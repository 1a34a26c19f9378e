import { isBlank, optionName, type Warning } from '@floor/core';
import type { Benchmark, BenchmarkRow } from './benchmark.js';
import { mostly, spread } from './cells.js';
import { PROMPT_NAMES } from './names.js';
import { holdsProse } from './other-columns.js';
import { areBareMarkers, isBareMarker } from './own-letters.js';

/** A link or a file's name, such as a picture's, which stands for what Floor cannot read. */
const REFERENCE =
  /^(?:\w+:\/\/\S+|\S+\.(?:png|jpe?g|gif|webp|svg|wav|mp[34]|flac|ogg)|<(?:image|audio)[\s_]?\d*>)$/i;

const BULLET = /\n[ \t]*[-*•] +\S/g;

const isPromptName = (field: string): boolean => PROMPT_NAMES.includes(field.toLowerCase());
const isWordless = (text: string): boolean => isBlank(text) || REFERENCE.test(text.trim());
const isLetter = (text: string): boolean => isBareMarker(text) && !/\d/.test(text);

function hasNoOptionWording({ texts }: BenchmarkRow): boolean {
  const alike = new Set(texts.map((text) => text.trim())).size < 2;
  return alike || texts.every(isWordless) || (areBareMarkers(texts) && texts.every(isLetter));
}

/** Questions whose classes are A, B, C… have options somewhere that were not read. */
function hasLettersForClasses({ classes, mapping, fields }: Benchmark): boolean {
  if (!areBareMarkers(classes) || !classes.every(isLetter)) return false;
  return mapping.choicesKey !== undefined || (fields.some(isPromptName) && classes.length > 2);
}

/** So have questions whose classes count off the bullets in them, or as many text columns that were not read. */
function hasPlacesForClasses({ classes, fields, rows, otherColumns }: Benchmark): boolean {
  const arePlaces = [0, 1].some((base) => classes.every((name, place) => name === String(base + place)));
  if (!arePlaces) return false;
  const hasBullets = ({ texts }: BenchmarkRow): boolean =>
    texts.some((text) => text.match(BULLET)?.length === classes.length);
  const isQuestion = classes.length > 2 && fields.every(isPromptName);
  if (isQuestion && otherColumns.filter(holdsProse).length === classes.length) return true;
  return mostly(spread(rows), hasBullets);
}

function causeOf(benchmark: Benchmark): string | false {
  const [rows, choices] = [spread(benchmark.rows), optionName('choicesKey')];
  const noOptions = `In most rows the options are all alike, bare letters or links. Name their texts with ${choices}.`;
  if (benchmark.shape !== 'labelled') return mostly(rows, hasNoOptionWording) && noOptions;
  const answers = hasLettersForClasses(benchmark) ? 'letters' : hasPlacesForClasses(benchmark) && 'places';
  if (answers)
    return `The answers are ${answers}, and the options that they stand for were not found. Name them with ${choices}.`;
  const wholes = benchmark.rows.map(({ texts }) => texts.join('\n').trim());
  const areVoid = new Set(wholes).size < 2 || mostly(rows, ({ texts }) => texts.every(isWordless));
  return (
    areVoid &&
    `The texts are all alike, or mostly blank or links. Name the texts with ${optionName('textKey')}.`
  );
}

/** Why probes that find nothing in a benchmark show nothing about it, if that is so. Such a set cannot pass. */
export function nothingToProbe(benchmark: Benchmark): Warning | undefined {
  const cause = causeOf(benchmark);
  return cause ? { code: 'nothing_to_probe', message: `There is no wording to probe. ${cause}` } : undefined;
}
