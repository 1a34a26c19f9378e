import { importAll, observationImporter, readObservations } from '@floor/results';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { ENGLISH_STOPWORDS, jaccard, registrableDomain, wordSet } from '../src/index.js';
import { urlsInText } from '../src/similarity/urls.js';
import { markWords } from '../src/similarity/words.js';

const words = (text, stopwords?) => [...wordSet(text, stopwords)];

describe('words', () => {
  it('keeps inner apostrophes and hyphens, and drops short words and URLs', () => {
    expect(words("'Well-known' -- it ISN'T at https://example.com/secret-page, so --try-- 2025")).toEqual([
      'well-known',
      "isn't",
      'try',
      '2025',
    ]);
  });

  it('reads curly apostrophes and decomposed accents as their plain forms', () => {
    expect(words('Isn’t cafe\u0301 Привет')).toEqual(["isn't", 'café', 'привет']);
  });

  it('keeps the vowel marks of Devanagari inside their word', () => {
    expect(words('हिन्दी भाषा')).toEqual(['हिन्दी', 'भाषा']);
  });

  it('compares a script without spaces by character pairs', () => {
    expect(jaccard(wordSet('今天天气很好'), wordSet('今天天气很好'))).toBe(1);
    expect(jaccard(wordSet('今天天气很好'), wordSet('今天天气不好'))).toBe(3 / 7);
    expect(words('是。用Python写代码，见https://example.com/a即可')).toEqual([
      '是',
      '用',
      'python',
      '写代',
      '代码',
      '见',
      '即可',
    ]);
  });

  it('has a stopword list that keeps negations', () => {
    const text = "They never said that it was not, nor without, neither cannot don't";
    expect(words(text, new Set(ENGLISH_STOPWORDS)).join(' ')).toBe(
      "never said not nor without neither cannot don't",
    );
  });

  it('finds the same words by the ASCII path as by the general one', () => {
    const text = fc.string({ unit: fc.constantFrom(..."abC1'- _.\n", 'http://', 'www.'), maxLength: 40 });
    fc.assert(
      fc.property(text, (ascii) => void expect(words(`${ascii} é`)).toEqual(words(ascii))),
      { seed: 1 },
    );
  });

  it('marks words without losing a character', () => {
    expect(markWords('A Cat, 天气不好', new Set(['cat', '气不', '不好']))).toEqual([
      { text: 'A ', changed: false },
      { text: 'Cat', changed: true },
      { text: ', 天', changed: false },
      { text: '气不好', changed: true },
    ]);
    const rejoined = (text) =>
      markWords(text, wordSet(text))
        .map((segment) => segment.text)
        .join('');
    fc.assert(
      fc.property(fc.string({ unit: 'grapheme' }), (text) => rejoined(text) === text.normalize()),
      { seed: 1 },
    );
  });
});

describe('jaccard', () => {
  it('gives two empty sets no similarity, and one empty set 0', () => {
    expect(jaccard(new Set(), new Set())).toBeNull();
    expect(jaccard(new Set(), new Set(['a']))).toBe(0);
  });
});

describe('domains', () => {
  it.each([
    ['https://WWW.Example.com:443/a', 'example.com'],
    ['https://example.org/?from=example.com', 'example.org'],
    ['https://one.example.co.uk', 'example.co.uk'],
    ['https://sample.co.uk', 'sample.co.uk'],
    ['https://someone.github.io/page', 'someone.github.io'],
    ['https://bücher.example/', 'xn--bcher-kva.example'],
    ['http://192.0.2.1/x', '192.0.2.1'],
    ['docs.example.com/path', 'example.com'],
    ['unknown', undefined],
    ['12', undefined],
  ])('%s is %s', (url, domain) => expect(registrableDomain(url)).toBe(domain));

  it('finds URLs in Markdown and prose', () => {
    expect(urlsInText('[a](https://a.example/x_(y)),[b](https://b.example). See www.c.example.')).toEqual([
      'https://a.example/x_(y)',
      'https://b.example',
      'www.c.example',
    ]);
  });

  it.each([
    [['https://a.example', 'https://b.example']],
    [[{ url: 'https://a.example', title: 'A' }, { url: 'https://b.example' }]],
    ['["https://a.example", "https://b.example"]'],
    ["['https://a.example', 'https://b.example']"],
    ['[{"url": "https://a.example", "title": "On node.js"}, {"url": "https://b.example"}]'],
    ['https://a.example|https://b.example'],
    ['https://a.example/1,two.html; https://b.example'],
    ['a.example, b.example'],
  ])('reads the citations %j', (urls) => {
    const rows = [{ question_id: 1, engine: 'e', wave: 1, draw: 1, text: 'a', urls }];
    const [log] = readObservations(importAll(observationImporter({}), rows), {}, []);
    expect(log.rows[0].urls.map(registrableDomain)).toEqual(['a.example', 'b.example']);
  });
});
