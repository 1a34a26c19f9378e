export type { Embed } from '@floor/core';
export { audit } from './audit/audit.js';
export { rowChanges, type RowChanges } from './audit/changes.js';
export type { BlindAccuracy, BlindScore } from './audit/blind.js';
export type { Audit, AuditResult, Verdict } from './audit/result.js';
export * from './benchmark/index.js';
export { checkIntact } from './certificate/intact.js';
export { asFirstRead, releaseOf, withPositionsAsIds } from './certificate/migrations.js';
export { issueCertificate, type Provenance } from './certificate/issue.js';
export {
  type Certificate,
  type CertificateInput,
  certificateSchema,
  type Certification,
  type ReplayOptions,
  replayOptionsSchema,
} from './certificate/schema.js';
export {
  compareCertificates,
  type Difference,
  isReplayable,
  type Retest,
  type Recipe,
  recipeOf,
  type Verification,
} from './certificate/verify.js';
export { certify } from './certify.js';
export type { Cue, CueChange, CueName, Example, Leaning } from './cues/describe.js';
export type { Family, ProbeResult } from './evidence.js';
export { trainingMapping } from './inputs.js';
export type { Embeddings } from './learning/embedded-rows.js';
export type { RowWeight } from './learning/weights.js';
export {
  auditOptions,
  type AuditOptions,
  type BenchmarkInput,
  certifyOptions,
  type CertifyOptions,
  type ExtraInputs,
  type TrainingInput,
} from './options.js';
export { findOverlap, type Overlap, type OverlappingRow } from './training/overlap.js';
export * from './repair/index.js';
export type { Level } from './analysis/level.js';
export { auditAnswers, type AnswersAudit } from './free/audit-answers.js';
export { type AnswerSet, readAnswerSet } from './free/answer-set.js';
