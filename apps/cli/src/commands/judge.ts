import type { Command } from '../command.js';

export const JUDGE_COMMANDS: readonly Command[] = [];
