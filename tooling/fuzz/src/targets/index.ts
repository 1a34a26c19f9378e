import type { Target } from '../target.js';
import { archive } from './archive.js';
import { arrow } from './arrow.js';
import { audit, certify, readerScores } from './benchmark.js';
import { delimited } from './delimited.js';
import { compare } from './compare.js';
import { drift } from './drift.js';
import { json } from './json.js';
import { judge } from './judge.js';
import { lift } from './lift.js';
import { pack } from './pack.js';
import { parquet } from './parquet.js';
import { plan } from './plan.js';
import { toolJudgments } from './tool-judgments.js';
import { inspectArchives, toolLogs } from './tool-logs.js';
import { certificates, certifiedSource } from './verify.js';
import { xlsx } from './xlsx.js';

export const TARGETS: readonly Target[] = [
  delimited,
  json,
  archive,
  xlsx,
  parquet,
  arrow,
  audit,
  certify,
  readerScores,
  certificates,
  certifiedSource,
  lift,
  compare,
  toolLogs,
  inspectArchives,
  pack,
  judge,
  toolJudgments,
  plan,
  drift,
];
