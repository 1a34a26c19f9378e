import type { Command } from '../command.js';

export const DRIFT_COMMANDS: readonly Command[] = [];
