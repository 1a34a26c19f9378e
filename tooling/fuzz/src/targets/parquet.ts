import { readAndWrite } from '../checks.js';
import { fixture, type Target } from '../target.js';

export const parquet: Target = {
  name: 'parquet',
  weight: 20,
  examples: ['types', 'quiz.snappy', 'quiz.zstd', 'quiz.gzip', 'quiz.brotli', 'quiz.lz4'].map((name) =>
    fixture(`${name}.parquet`),
  ),
  run: readAndWrite,
};
