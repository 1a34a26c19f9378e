import { InputError, listSome, quote, type Row, type Warning } from '@floor/core';
import { decode } from '../bytes/text.js';
import type { InputFile, Reading } from '../file.js';
import { isRecord } from '../record.js';
import { JsonParser } from './parser.js';
import { printJson } from './print.js';
import { parseJson, syntaxFault } from './read.js';
import { rowsOf } from './rows.js';
import { Survey } from './survey.js';

const USUAL_ROOT_KEYS = new Set([
  'data',
  'rows',
  'records',
  'items',
  'examples',
  'instances',
  'samples',
  'questions',
]);

/** The file's values: one as a rule, several if objects follow each other with no list round them. */
function parseValues(file: InputFile): unknown[] {
  const plain = new Survey(file).isPlain(0, file.bytes.length);
  const text = decode(file.bytes);
  try {
    return [parseJson(text, plain)];
  } catch {
    try {
      return new JsonParser(text).sequence();
    } catch (error) {
      throw new InputError(syntaxFault(error, text, file.name));
    }
  }
}

/** The key of an object that holds the rows, or undefined if the object is itself the only row. */
function findRootKey(root: Row, file: string, warnings: Warning[]): string | undefined {
  const keys = Object.keys(root);
  const isList = (key: string): boolean => Array.isArray(root[key]);
  const isUsual = (key: string): boolean => USUAL_ROOT_KEYS.has(key.toLowerCase());
  const lists = keys.filter((key) => isList(key) && (root[key] as unknown[]).some(isRecord));
  if (lists.length === 0) {
    return keys.find(
      (key) => isList(key) && (keys.length === 1 || (isUsual(key) && (root[key] as unknown[]).length === 0)),
    );
  }
  if (lists.length === 1) return lists[0];

  const [usual, ...alsoUsual] = lists.filter(isUsual);
  if (usual === undefined || alsoUsual.length > 0) {
    const message = `There are rows under several keys: ${listSome(lists.map(quote))}. Save the list that you mean as a file of its own.`;
    throw new InputError({ code: 'ambiguous_root', file, message });
  }
  const others = listSome(lists.filter((key) => key !== usual).map(quote));
  warnings.push({
    code: 'root_key_chosen',
    message: `The rows of ${file} were read from ${quote(usual)}, and not from ${others}.`,
  });
  return usual;
}

/** Reads a list of rows, on its own or under a key. */
export function readJsonDocument(file: InputFile): Reading {
  const values = parseValues(file);
  const [root] = values;
  const warnings: Warning[] = [];
  const rootKey = values.length === 1 && isRecord(root) ? findRootKey(root, file.name, warnings) : undefined;
  const isList = values.length === 1 && Array.isArray(root);
  const listOf = (parsed: unknown[]): unknown[] => {
    const [first] = parsed;
    if (rootKey === undefined) return isList ? (first as unknown[]) : parsed;
    return (first instanceof Map ? first.get(rootKey) : (first as Row)[rootKey]) as unknown[];
  };

  let kept: unknown[] | undefined;
  const verbatimValues = (): unknown[] => (kept ??= new JsonParser(decode(file.bytes), true).sequence());
  const verbatimRow = (position: number): unknown => listOf(verbatimValues())[position];

  function rewrite(positions: readonly number[]): string {
    const rows = positions.map(verbatimRow);
    const indent = /^\s*[[{]\r?\n([ \t]*)/.exec(decode(file.bytes, 0, 200))?.[1];
    if (rootKey === undefined) return `${printJson(rows, { indent })}\n`;
    const around = new Map(verbatimValues()[0] as Map<string, unknown>);
    return `${printJson(around.set(rootKey, rows), { indent })}\n`;
  }

  return {
    format: 'json',
    ...rowsOf(listOf(values), file.name, verbatimRow),
    warnings,
    original: { rewrite, verbatim: (positions) => positions.map(verbatimRow) },
  };
}
