import { isRecord, listSome, quote, refuse, type Row, type Warning } from '@floor/core';

const USUAL_KEY = /^(?:data|rows|records|items|examples|instances|samples|questions)$/i;

/** The key of an object that holds the rows, or undefined if the object is itself the only row. */
export function findRootKey(root: Row, file: string, warnings: Warning[]): string | undefined {
  const entries = Object.entries(root);
  const lists = entries.filter((entry): entry is [string, unknown[]] => Array.isArray(entry[1]));
  const keys = lists.filter(([, list]) => list.some(isRecord)).map(([key]) => key);
  if (keys.length === 1) return keys[0];
  if (keys.length === 0)
    return lists.find(
      ([key, { length }]) => entries.length === 1 || (length === 0 && USUAL_KEY.test(key)),
    )?.[0];

  const [usual, ...alsoUsual] = keys.filter((key) => USUAL_KEY.test(key));
  if (usual === undefined || alsoUsual.length > 0) {
    const message = `There are rows under several keys: ${listSome(keys.map(quote))}. Save the list that you mean as a file of its own.`;
    refuse('ambiguous_root', message, { file });
  }
  const others = listSome(keys.filter((key) => key !== usual).map(quote));
  const message = `The rows of ${file} were read from ${quote(usual)}, and not from ${others}.`;
  warnings.push({ code: 'root_key_chosen', message });
  return usual;
}
