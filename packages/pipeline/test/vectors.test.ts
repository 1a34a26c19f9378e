import { describe, expect, it } from 'vitest';
import { describeWithModel } from '../../../tooling/testing/model.js';
import { dataFile, describeWithData } from '../../../tooling/testing/shared-data.js';
import { embed } from '../../embeddings/src/index.js';
import { runDrift } from '../src/drift/index.js';
import { Vectors } from '../src/vectors/vectors.js';
import { VectorSet } from '../src/vectors/vector-set.js';

const file = (name, content) => ({ name, bytes: new TextEncoder().encode(content) });

// The hashes are those of "b" and "a". The bytes are 127, 0, 0 and 95, -127, 0.
const STORED = `{"format":"floor-vectors/1","model":"m","revision":"r","dimensions":3,"count":2}
{"sha256":"3e23e8160039594a33894f6564e1b1348bbd7a0088d42c4acb73eeaed59c009d","vector":"fwAA","cut":true}
{"sha256":"ca978112ca1bbdcafac231b39a23dc4da786eff8147c4e72b9807785afee48bb","vector":"X4EA"}
`;

describe('a vectors file', () => {
  it('is written as worked on paper, and gives what was handed to the job', () => {
    const vectors = [Float32Array.of(0.6, -0.8, 0), Float32Array.of(1, 0, 0)];
    const made = VectorSet.of(['a', 'b'], { model: 'm', revision: 'r', vectors, cut: [false, true] });
    expect(made.toText()).toBe(STORED);
    const read = VectorSet.read(file('v', `\ufeff${STORED.replaceAll('\n', '\r\n')}`));
    expect([read.vectorOf('a'), read.toText()]).toEqual([made.vectorOf('a'), STORED]);
    expect(read.select(['a']).describe()).toMatchObject({ texts: 1, cut: 0 });
  });

  it.each([
    [/line 3.*cut off/, STORED.slice(0, -9)],
    [/1 vector, and its first line says 2/, STORED.split('\n').slice(0, 2).join('\n')],
    [/line 2.*2 numbers, and the first line says 3/, STORED.replace('fwAA', 'fwA=')],
    [/line 2.*all zeros/, STORED.replace('fwAA', 'AAAA')],
    [/line 4.*same text/, STORED + STORED.split('\n')[1]],
    [/format is "floor-vectors\/2"/, STORED.replace('/1', '/2')],
    [/does not begin as a vectors file/, 'a,b\n1,2'],
  ])('is refused with %s', (message, content) =>
    expect(() => VectorSet.read(file('v', content))).toThrow(message),
  );

  it('must hold every text', () => {
    expect(() => VectorSet.read(file('v', STORED)).select(['a', 'c'])).toThrow(
      /no vector for 1 of 2 texts, such as "c"/,
    );
    expect(() => VectorSet.read(file('v', STORED)).select(['c'])).toThrow(/no vector for "c"/);
  });
});

describeWithData('drift in meaning', () =>
  describeWithModel('by the default model', () => {
    const weeks = () => dataFile('../cases/drift/seven-weeks.jsonl');

    it('passes the paraphrase that wording flags', async () => {
      const { channels } = (await runDrift(weeks(), { vectors: Vectors.fromModel(embed), late: 'week-3' }))
        .result;
      expect([channels.wording.verdict, channels.meaning.verdict]).toEqual(['DRIFT', 'NO_DRIFT']);
    });

    it.each([12, 2])('flags the answers of %i questions that were swapped', async (swapped) => {
      const rows = new TextDecoder()
        .decode(weeks().bytes)
        .trim()
        .split('\n')
        .map((line) => JSON.parse(line));
      const moved = rows.map(({ question_id: id, wave, draw, text }) => ({
        question_id: wave === 'week-2' && id < swapped ? (Number(id) + 1) % swapped : id,
        engine: 'e',
        wave,
        draw,
        text,
      }));
      const { result } = await runDrift(file('swapped.json', JSON.stringify(moved)), {
        vectors: Vectors.fromModel(embed),
        on: ['meaning'],
        late: 'week-2',
      });
      expect([result.verdict, result.embeddings.model]).toEqual(['DRIFT', 'Xenova/all-MiniLM-L6-v2']);
    });
  }),
);
