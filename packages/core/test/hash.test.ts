import { createHash } from 'node:crypto';
import { expect, it } from 'vitest';
import { hashJson, sha256 } from '../src/index.js';

it('gives the digest of "abc" from FIPS 180', () => {
  expect(sha256('abc')).toBe('ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad');
});

it('hashes a text as its UTF-8', () => {
  const digest = createHash('sha256').update('é🙂').digest('hex');
  expect([sha256('é🙂'), sha256(Buffer.from('é🙂'))]).toEqual([digest, digest]);
});

it('hashes JSON whatever the order of its keys, but not of its lists', () => {
  expect(hashJson({ b: [1, 2], a: 1.0 })).toBe(sha256('{"a":1,"b":[1,2]}'));
  expect(hashJson([1, 2])).not.toBe(hashJson([2, 1]));
});

it('hashes big integers exactly, and keeps them, NaN and infinities apart from texts and from null', () => {
  const big = 2n ** 63n;
  const values = [big, big + 1n, String(big), NaN, Infinity, -Infinity, null];
  expect(new Set(values.map((value) => hashJson({ ids: [value] }))).size).toBe(values.length);
});

it('hashes "__proto__" as any other key', () => {
  expect(hashJson(JSON.parse('{"__proto__": 1}'))).toBe(sha256('{"__proto__":1}'));
});
