import type { Command, Flag } from '../command.js';
import { BENCHMARK_FLAGS } from './benchmark-flags.js';
import { JOBS_FLAG, SEED_FLAG } from './shared-flags.js';

const BENCHMARK = [
  '<file>',
  'the benchmark: CSV, TSV, JSON, JSON Lines, Parquet or xlsx; - reads stdin',
] as const;

const TEST_FLAGS: readonly Flag[] = [
  {
    flags: '--sample <n>',
    description: 'use about this many rows, drawn at random',
    type: 'integer',
    min: 2,
  },
  { flags: '--shuffled', description: 'the harness shuffles options, so skip the position probes' },
  {
    flags: '--n-perm <n>',
    description: 'draws of the permutation tests; too few are raised',
    type: 'integer',
    min: 1,
  },
  SEED_FLAG,
  JOBS_FLAG,
];

export const CERTIFY_COMMANDS: readonly Command[] = [
  {
    name: 'audit',
    summary: "Test whether a benchmark's labels can be read off its wording, and show the cues",
    arguments: [BENCHMARK],
    flags: [
      ...BENCHMARK_FLAGS,
      { flags: '--against <file>', description: 'an earlier version: show which cues came and went' },
      {
        flags: '--emit-floor <file>',
        description: "write the blind reader's scores as a run log for floor lift",
      },
      ...TEST_FLAGS,
    ],
    examples: [
      'floor audit examples/certify/quiz.csv',
      'floor audit examples/certify/claims.jsonl --stratum-key topic --html out/audit.html',
    ],
    usesThreads: true,
    load: () => import('../actions/audit.js'),
  },
  {
    name: 'certify',
    summary: 'Find a large subset whose labels cannot be read off the wording, and issue a certificate',
    arguments: [BENCHMARK],
    flags: [
      { flags: '--out <dir>', description: 'the folder for the certificate and the kept rows (required)' },
      {
        flags: '--protocol <name>',
        description: 'the method; balanced unless set',
        choices: ['balanced', 'v1', 'v1.1'],
      },
      { flags: '--name <text>', description: "the benchmark's name in the certificate" },
      ...BENCHMARK_FLAGS,
      { flags: '--no-filter', description: 'certify the rows as they are given' },
      {
        flags: '--source <file>',
        description: 'with --no-filter: the whole set, on which the floor is measured',
      },
      {
        flags: '--balance <cue>',
        description: 'v1, pairs: drop rows at random until this cue is even',
        choices: ['negation'],
      },
      {
        flags: '--tolerance <a>',
        description: 'the A* up to which a sealed reader passes (default: 0.55)',
        type: 'number',
      },
      {
        flags: '--reader-scores <file>',
        description: 'a sealed reader of your own, as scores by row (repeatable)',
        type: 'list',
      },
      {
        flags: '--scores <file>',
        description: "models' run log: compare their ranks on source and kept rows (repeatable)",
        type: 'list',
      },
      { flags: '--task-key <key>', description: 'the task column of --scores' },
      { flags: '--solver-key <key>', description: 'the solver column of --scores' },
      { flags: '--score-key <key>', description: 'the score column of --scores' },
      ...TEST_FLAGS,
    ],
    examples: [
      'floor certify examples/certify/claims.jsonl --out out/claims',
      'floor certify examples/certify/pairs.json --protocol v1 --out out/pairs',
    ],
    usesThreads: true,
    load: () => import('../actions/certify.js'),
  },
  {
    name: 'verify',
    summary: 'Replay a certificate and compare everything',
    arguments: [
      ['<certificate>', 'a certificate.json or its folder; the rows written beside it are checked too'],
    ],
    flags: [
      { flags: '--source <file>', description: 'the benchmark that was certified (required)' },
      {
        flags: '--with <file>',
        description: 'a further input: a subset, labels or scores (repeatable)',
        type: 'list',
      },
      JOBS_FLAG,
    ],
    examples: [
      'floor certify examples/certify/claims.jsonl --out out/claims',
      'floor verify out/claims/certificate.json --source examples/certify/claims.jsonl',
    ],
    usesThreads: true,
    load: () => import('../actions/verify.js'),
  },
];
