import type { Command } from '../command.js';

export const CERTIFY_COMMANDS: readonly Command[] = [];
