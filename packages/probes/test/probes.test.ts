import { describe, expect, it } from 'vitest';
import {
  extractFeatures,
  Passage,
  probeNamed,
  PUBLISHED,
  readsAsEnglish,
  scoreItems,
  UNICODE,
} from '../src/index.js';

const scoresOf = (name, texts, dialect = UNICODE, question?) => [
  ...scoreItems([probeNamed(name)], [{ texts, question }], dialect)[0],
];
const countFeatures = (name, text, dialect) =>
  extractFeatures(probeNamed(name), [{ texts: [text] }], dialect).features.length;

describe("FLOOR's probes, which read strings as Python does", () => {
  it('counts code points, and splits at what str.isspace accepts', () => {
    expect(scoresOf('length', ['😀 a', 'a\u0085b\u001cc', 'a\ufeffb'], PUBLISHED)).toEqual([
      3.002, 5.003, 3.001,
    ]);
    expect(countFeatures('lexicality', '😀', PUBLISHED)).toBe(1);
  });

  it('takes raised and circled digits as digits, and fractions not', () => {
    expect(scoresOf('digits', ['x² ① ٣ ½ 7'], PUBLISHED)).toEqual([4]);
  });

  it('ends a word at a combining mark, which is punctuation', () => {
    expect(scoresOf('alpha_last', ['cafe\u0301s', 'un Été', '_x'], PUBLISHED)).toEqual([19, 0, 0]);
    expect(scoresOf('punct', ['cafe\u0301_'], PUBLISHED)).toEqual([2]);
  });

  it('counts from its word lists', () => {
    const text = "Some say it ISN'T false, and Nobody may know";
    const figures = ['negation', 'hedge', 'function', 'caps', 'word_len'].map(
      (name) => scoresOf(name, [text], PUBLISHED)[0],
    );
    expect(figures).toEqual([3, 2, 2 / 9, 2, 35 / 9]);
  });

  it('gives one shape for each kind and capped length, and one for size', () => {
    expect(countFeatures('shape', 'NASA UNESCO 12 34 ! ? A', PUBLISHED)).toBe(4);
  });
});

describe('the probes for any script', () => {
  it('reads a curly apostrophe, which FLOOR does not', () => {
    expect([scoresOf('negation', ['don’t']), scoresOf('negation', ['don’t'], PUBLISHED)]).toEqual([[1], [0]]);
  });

  it('keeps words with marks whole, and takes unspaced scripts by the character', () => {
    expect(new Passage('नहीं Привет 天气 ไม่ 42').tokens).toEqual([
      'नहीं',
      'Привет',
      '天',
      '气',
      'ไ',
      'ม่',
      '42',
    ]);
  });

  it('tells English from other languages in Latin script', () => {
    const reads = (text) => readsAsEnglish([new Passage(text)]);
    expect(reads('The river runs through the old town')).toBe(true);
    expect(reads('El río pasa por el casco antiguo de la ciudad y llega a la costa')).toBe(false);
    expect(reads('河流穿过老城')).toBe(false);
  });

  it('compares an option with its row', () => {
    const options = ['red fox', 'red hen', 'None of the above'];
    expect(scoresOf('position_B', options)).toEqual([0, 1, 0]);
    expect(scoresOf('relative_length', options)).toEqual([10 / 3, 10 / 3, 20 / 3]);
    expect(scoresOf('question_overlap', options, UNICODE, 'Which fox?')).toEqual([0.5, 0, 0]);
    expect(scoresOf('likeness', options)).toEqual([1 / 6, 1 / 6, 0]);
    expect([scoresOf('none_of_the_above', options), scoresOf('all_of_the_above', options)]).toEqual([
      [0, 0, 1],
      [0, 0, 0],
    ]);
  });
});
