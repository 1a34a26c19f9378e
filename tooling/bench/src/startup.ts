// How long `floor --help` takes against an empty Node program. They take turns, so that load falls on both.
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { median } from '@floor/stats';
import { floorCommand, measure } from './harness/measure.js';

const RUNS = 31;

const folder = mkdtempSync(join(tmpdir(), 'floor-'));
const program = join(folder, 'empty.js');
writeFileSync(program, '');

const empty: number[] = [];
const help: number[] = [];
for (let run = 0; run < RUNS; run++) {
  empty.push((await measure([process.execPath, program])).seconds);
  help.push((await measure(floorCommand('--help'))).seconds);
}
rmSync(folder, { recursive: true });

const milliseconds = (seconds: number[]): string => `${(1000 * median(seconds)).toFixed(0)} ms`;
console.log(`empty Node program: ${milliseconds(empty)} (median of ${RUNS})`);
console.log(`floor --help: ${milliseconds(help)}`);
console.log(`ratio: ${(median(help) / median(empty)).toFixed(2)} (the aim is at most 2)`);
