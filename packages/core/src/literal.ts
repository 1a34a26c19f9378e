import { unlessThrown } from './input-error.js';

const TOKEN =
  /\s*(?:(?:np\.\w+\(|array\(|,\s*dtype=[^)]*\)|,)|([[\]{}():])|"([^"\\]*(?:\\.[^"\\]*)*)"|'([^'\\]*(?:\\.[^'\\]*)*)'|([\w.+-]+))/sy;
const ESCAPE = /\\(?:x([\da-f]{2})|u([\da-f]{4})|U(000[\da-f]{5})|(.))/gs;
const ESCAPED: Record<string, string> = { n: '\n', r: '\r', t: '\t', '\\': '\\', "'": "'", '"': '"' };
const WORDS = new Map(Object.entries({ True: true, False: false, None: null, nan: null }));
const CLOSERS = new Map(Object.entries({ '[': ']', '(': ')', '{': '}' }));
const DEEPEST = 8;

const unescape = (text: string): string =>
  text.replace(ESCAPE, (whole, byte?: string, short?: string, long?: string, other?: string) =>
    other === undefined
      ? String.fromCodePoint(parseInt((byte ?? short ?? long)!, 16))
      : (ESCAPED[other] ?? whole),
  );

function dictionaryOf(flat: unknown[]): object {
  return Object.fromEntries(
    flat.flatMap((key, at) => (at % 2 === 0 ? [[String(key), flat[at + 1]] as const] : [])),
  );
}

/** Python's `repr` of lists, tuples and dictionaries, and NumPy's of arrays, which may have no commas. */
function parsePython(text: string): unknown {
  const top: unknown[] = [];
  const open: { closer: string; values: unknown[] }[] = [];
  for (TOKEN.lastIndex = 0; TOKEN.lastIndex < text.length;) {
    const token = TOKEN.exec(text);
    if (!token || open.length > DEEPEST) return undefined;
    const [, bracket, doubled, single, word] = token;
    const quoted = doubled ?? single;
    let value: unknown;
    if (quoted !== undefined) value = unescape(quoted);
    else if (word !== undefined) {
      value = WORDS.has(word) ? WORDS.get(word) : Number(word);
      if (Number.isNaN(value)) return undefined;
    } else if (bracket !== undefined && bracket === open.at(-1)?.closer) {
      const { values } = open.pop()!;
      value = bracket === '}' ? dictionaryOf(values) : values;
    } else {
      const closer = CLOSERS.get(bracket ?? '');
      if (closer) open.push({ closer, values: [] });
      continue;
    }
    (open.at(-1)?.values ?? top).push(value);
  }
  return open.length === 0 && top.length === 1 ? top[0] : undefined;
}

/**
 * The list or object that a cell spells out, as a CSV export leaves it. Any other cell comes back as it is.
 * @internal
 */
export function expandLiteral(cell: unknown): unknown {
  if (typeof cell !== 'string' || !/^\s*(?:[[{]|\(['"]|array\()/.test(cell)) return cell;
  const text = cell.trim();
  if (!/[\]})]$/.test(text)) return cell;
  // A failed JSON.parse is slow, so what is plainly Python goes straight there.
  if (/^[[{\s]*'/.test(text)) return parsePython(text) ?? cell;
  return unlessThrown((): unknown => JSON.parse(text)) ?? parsePython(text) ?? cell;
}
