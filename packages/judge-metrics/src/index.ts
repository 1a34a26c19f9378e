export { commonModeInterval, type RunNoise, runSigma } from './estimate/common-mode.js';
export { aboveDecline } from './estimate/metrics.js';
export { judgeMetrics, type JudgeOptions, type Rows } from './judge-metrics.js';
export type { FrozenPlan } from './plan/follow.js';
export {
  type FreezeOptions,
  freezePlan,
  type PlanChange,
  type PlanLock,
  type PlanViolation,
} from './plan/lock.js';
export type * from './result.js';
export type { Scale } from './scale.js';
export type { Metric, Ratio, Settings, SettingsInput } from './settings.js';
