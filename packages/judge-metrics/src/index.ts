export { commonModeInterval, type RunNoise, runSigma } from './estimate/common-mode.js';
export { aboveDecline } from './estimate/metrics.js';
export { type JudgmentRequest, type RowScores, scoresOfReply } from './grade/judgment-row.js';
export { type GradingOptions, gradingOptions } from './grade/options.js';
export { type GradingPlan, planGrading } from './grade/plan-grading.js';
export { buildPrompt } from './grade/prompt.js';
export { type JudgeReply, readReply, type ReplyFailure, type ReplyReading } from './grade/reply.js';
export { readRubric, type Rubric, type RubricOptions } from './grade/rubric.js';
export { brokenPlan, judgeMetrics, type JudgeOptions, type Rows } from './judge-metrics.js';
export { type FrozenPlan, openPlan } from './plan/follow.js';
export {
  type FreezeOptions,
  freezePlan,
  type PlanChange,
  type PlanLock,
  type PlanViolation,
} from './plan/lock.js';
export type { Plan } from './plan/plan.js';
export type { Rating } from '@floor/results';
export type * from './result.js';
export type { Scale } from '@floor/core';
export {
  judgeOptions,
  type Metric,
  type Ratio,
  settingOptions,
  type Settings,
  type SettingsInput,
} from './options.js';
