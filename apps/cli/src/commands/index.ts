import type { Command } from '../command.js';
import { CERTIFY_COMMANDS } from './certify.js';
import { DEMO_COMMAND } from './demo.js';
import { DRIFT_COMMANDS } from './drift.js';
import { JUDGE_COMMANDS } from './judge.js';
import { LIFT_COMMANDS } from './lift.js';

export const COMMANDS: readonly Command[] = [
  DEMO_COMMAND,
  ...CERTIFY_COMMANDS,
  ...LIFT_COMMANDS,
  ...JUDGE_COMMANDS,
  ...DRIFT_COMMANDS,
];
