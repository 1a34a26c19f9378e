import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import type { Certificate, Mapping } from '@floor/certify';
import { compareText } from '@floor/core';
import { BENCHMARK_SETS } from './catalogue/benchmarks.js';
import { FLOOR_V1_SETS } from './catalogue/floor-v1.js';
import type { PublicSet } from './catalogue/public-set.js';
import { SPLIT_SETS } from './catalogue/splits.js';

export const CERTIFICATES = fileURLToPath(new URL('../certificates', import.meta.url));

export const CATALOGUE: readonly PublicSet[] = [...FLOOR_V1_SETS, ...BENCHMARK_SETS].sort((a, b) =>
  compareText(a.name, b.name),
);

/** One set under one protocol. */
export interface Run {
  set: PublicSet;
  protocol: 'propensity' | 'v1';
  /** The name of its certificate, without an extension. */
  id: string;
}

export interface Entry extends Run {
  certificate: Certificate;
}

export const RUNS: readonly Run[] = CATALOGUE.flatMap((set) =>
  (set.noV1 ? (['propensity'] as const) : (['propensity', 'v1'] as const)).map((protocol) => ({
    set,
    protocol,
    id: `${set.name.replace('/', '-')}.${protocol}`,
  })),
);

export const SPLIT_RUNS: readonly Run[] = SPLIT_SETS.map((set) => ({
  set,
  protocol: 'propensity',
  id: `${set.name.replace('/', '-')}.propensity`,
}));

export const certificatePath = ({ id }: Run): string => `${CERTIFICATES}/${id}.json`;

/** The options of `floor certify` that make a run's certificate, in the folder of the set's file. */
export function optionsOf({
  set,
  protocol,
}: Run): Mapping & { labelsFile?: string; train?: string; protocol: string; name: string } {
  return { ...set.mapping, labelsFile: set.labels?.file, train: set.train?.file, protocol, name: set.name };
}

/** The runs on one file, or some others, with their committed certificates. */
export function readEntries(runs = RUNS): Entry[] {
  return runs.map((run) => ({
    ...run,
    certificate: JSON.parse(readFileSync(certificatePath(run), 'utf8')) as Certificate,
  }));
}

/** The runs with a training split. */
export const readSplitEntries = (): Entry[] => readEntries(SPLIT_RUNS);

export interface Totals {
  sets: number;
  certified: number;
  /** The sets whose source was under the size floor, which no selection can mend. */
  tooSmall: number;
  source: number;
  kept: number;
}

export function totalsOf(entries: readonly Entry[], protocol: Run['protocol']): Totals {
  const certificates = entries
    .filter((entry) => entry.protocol === protocol)
    .map((entry) => entry.certificate);
  const sum = (count: (certificate: Certificate) => number | boolean): number =>
    certificates.reduce((total, certificate) => total + Number(count(certificate)), 0);
  return {
    sets: certificates.length,
    certified: sum(({ status }) => status === 'CERTIFIED'),
    tooSmall: sum(({ reasons }) => reasons.includes('source_below_floor')),
    source: sum(({ source }) => source.n),
    kept: sum(({ split }) => split.n),
  };
}
