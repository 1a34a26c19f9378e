export { type FreezePlanOptions, type FreezePlanResult, planLockName, runFreezePlan } from './freeze-plan.js';
export { type JudgeFiles, type JudgeOptions, keepFilledSheet, requireScores, runJudge } from './judge.js';
