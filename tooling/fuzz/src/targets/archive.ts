import { gzipSync } from 'node:zlib';
import { isZip, readText, readZip } from '@floor/io';
import { fixture, type Target } from '../target.js';

const packed = gzipSync(fixture('quiz.jsonl').bytes);

export const archive: Target = {
  name: 'archive',
  weight: 30,
  examples: [
    fixture('appended.zip64.zip'),
    fixture('formula.xlsx'),
    { name: 'log.gz', bytes: Buffer.concat([packed, packed]) },
  ],
  run: (file) => (isZip(file) ? [...readZip(file).values()].map((unpack) => unpack()) : readText(file)),
};
