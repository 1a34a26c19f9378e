import type { Row } from '@floor/core';

/** Something in a text that may be a rating, and where it stands. */
export interface Mention<Value> {
  start: number;
  end: number;
  value: Value;
}

/** Each match of a global pattern, with its groups, or the whole match if it has none. @internal */
export const matchesIn = (text: string, pattern: RegExp): Mention<string[]>[] =>
  Array.from(text.matchAll(pattern), (match) => ({
    start: match.index,
    end: match.index + match[0].length,
    value: match.length > 1 ? match.slice(1).filter(Boolean) : [match[0]],
  }));

function parsed(json: string): Row | undefined {
  // Python prints its dictionaries with single quotes, and models leave a last comma.
  const mended = (json.includes('"') ? json : json.replaceAll("'", '"')).replace(/,\s*\}/g, '}');
  try {
    return JSON.parse(mended) as Row;
  } catch {
    return undefined;
  }
}

/** The outermost JSON objects in a text. @internal */
export function objectsIn(text: string): Mention<Row>[] {
  const spans: [start: number, end: number][] = [];
  const open: number[] = [];
  const token = /"(?:[^"\\\n]|\\.)*"|[{}]/g;
  for (let match = token.exec(text); match; match = token.exec(text)) {
    if (match[0] === '{') open.push(match.index);
    // Outside an object a quotation mark is prose, and need not have a partner.
    else if (open.length === 0) token.lastIndex = match.index + 1;
    else if (match[0] === '}') {
      const start = open.pop()!;
      while ((spans.at(-1)?.[0] ?? -1) > start) spans.pop();
      spans.push([start, match.index + 1]);
    }
  }
  return spans.flatMap(([start, end]) => {
    const value = parsed(text.slice(start, end));
    return value ? [{ start, end, value }] : [];
  });
}
