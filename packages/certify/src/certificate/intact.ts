import type { Benchmark } from '../benchmark/benchmark.js';
import { idsOf } from '../benchmark/ids.js';
import { failingGates } from '../evidence.js';
import { sampleRows } from '../sample.js';
import type { Certificate } from './schema.js';
import { type Difference, difference, digestDifferences } from './verify.js';

/**
 * What a certificate says against itself or against its source, by checks that need none of its protocol's code.
 * `considered` are the positions of the rows that it chose among. @internal
 */
export function checkIntact(
  certificate: Certificate,
  source: Benchmark,
): { differences: Difference[]; considered: number[] } {
  const { status, reasons, gates, split, floor, options, inputs, revision, tolerance } = certificate;
  const considered = sampleRows(source, options.sample).rows.map(({ position }) => position);
  const kept = new Set(split.rows);
  const passes = reasons.length + failingGates(gates).length === 0 && split.n >= floor;
  const due = passes ? 'CERTIFIED' : status.replace(/^CERT/, 'NOT_CERT');
  const hash = inputs.find(({ role }) => role === 'source')?.sha256;
  const found = considered.filter((position) => kept.has(position)).length;
  const checks: [path: string, recorded: unknown, found: unknown, where: string][] = [
    ['protocol', certificate.protocol, revision.split('/')[0], 'by its revision'],
    ['status', status, due, 'by its gates and minimum size'],
    ['tolerance', tolerance, options.tolerance ?? tolerance, 'in its options'],
    ['source.sha256', certificate.source.sha256, hash, 'among its inputs'],
    ['source.n', certificate.source.n, considered.length, 'in the source'],
    ['split.n', split.n, split.rows.length, 'by its rows'],
    ['split.n', split.n, found, 'by its distinct rows of the source'],
    ['split.ids', split.ids?.join(), split.ids && split.rows.map(idsOf(source)).join(), 'in the source'],
  ];
  const differences = checks
    .filter(([, recorded, found]) => recorded !== found)
    .map((check) => difference(...check));
  return { differences: [...differences, ...digestDifferences(certificate)], considered };
}
