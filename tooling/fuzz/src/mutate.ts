import type { Random } from '@floor/stats';
import { unzipSync, zipSync } from 'fflate';

type Mutation = (text: string, random: Random) => string;

const SYNTAX = [
  ...'",;\t\r\n\\{}[]:<>&-.\0\x7f\x80\xff'.split(''),
  '\xef\xbb\xbf',
  '\xff\xff\xff\x7f',
  '\xf0\x9f\x99\x82',
];
const VALUES = [
  ...[
    'null',
    'true',
    '0',
    '-1',
    '0.5',
    'NaN',
    'Infinity',
    '1e308',
    '18446744073709551616',
    '[]',
    '{}',
    '[[1]]',
  ],
  ...['""', '" "', '"__proto__"', '"constructor"', '"\\ud800"', '"=1"', '{"__proto__": 1}'],
];
/** A JSON text, or else a number or a word. */
const TOKEN = /"(?:[^"\\\n]|\\.)*"|[\w.+-]+/g;

const pick = <Item>(items: readonly Item[], random: Random): Item => items[random.below(items.length)]!;

/** Replaces a stretch of up to `longest` bytes, anywhere. */
const splice =
  (longest: number, change: (stretch: string, random: Random) => string): Mutation =>
  (text, random) => {
    const start = random.below(text.length + 1);
    const end = start + (longest && 1 + random.below(longest));
    return text.slice(0, start) + change(text.slice(start, end), random) + text.slice(end);
  };

/** Swaps one token, or every copy of it. The syntax often survives, so the input reaches the code behind the parser. */
const swapToken: Mutation = (text, random) => {
  const tokens = [...text.matchAll(TOKEN)];
  if (tokens.length === 0) return text;
  const { 0: token, index } = pick(tokens, random);
  const other = random.below(3) === 0 ? pick(tokens, random)[0] : pick(VALUES, random);
  if (random.below(3) === 0) return text.replace(TOKEN, (each) => (each === token ? other : each));
  return text.slice(0, index) + other + text.slice(index + token.length);
};

const changeLines: Mutation = (text, random) => {
  const lines = text.split('\n');
  const copy = pick(lines, random);
  const at = random.below(lines.length);
  return pick([lines.toSpliced(at, 1), lines.toSpliced(at, 0, copy), lines.slice(0, at + 1)], random).join(
    '\n',
  );
};

const MUTATIONS: readonly Mutation[] = [
  splice(1, (byte, random) => String.fromCharCode(byte.charCodeAt(0) ^ (1 << random.below(8)))),
  splice(1, (_, random) => String.fromCharCode(random.below(256))),
  splice(4, (stretch) => '\xff'.repeat(stretch.length)),
  splice(0, (_, random) => pick(SYNTAX, random)),
  splice(16, () => ''),
  splice(8, (stretch, random) => stretch.repeat(2 + random.below(200))),
  (text, random) => text.slice(0, random.below(text.length)),
  changeLines,
  swapToken,
  swapToken,
  swapToken,
];

/** One to three random changes to a file's bytes. */
export function mutate(bytes: Uint8Array, random: Random): Uint8Array {
  let text = Buffer.from(bytes).toString('latin1');
  for (let left = pick([1, 1, 1, 2, 3], random); left > 0; left--)
    text = pick(MUTATIONS, random)(text, random);
  return Buffer.from(text, 'latin1');
}

/** Changes one entry of a zip file and packs it again, so that its checksums hold. Other entries than `kept` go. */
export function mutateEntry(bytes: Uint8Array, random: Random, kept = /./): Uint8Array {
  const entries = unzipSync(bytes, { filter: ({ name }) => kept.test(name) });
  const name = pick(Object.keys(entries), random);
  return zipSync(
    { ...entries, [name]: mutate(entries[name]!, random) },
    { level: 0, mtime: '2000-01-01T00:00' },
  );
}
