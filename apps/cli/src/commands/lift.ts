import type { Command } from '../command.js';

export const LIFT_COMMANDS: readonly Command[] = [];
