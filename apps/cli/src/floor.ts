#!/usr/bin/env node
import type { Command } from './command.js';
import { buildProgram } from './program.js';

/** From print-constants.ts. */
declare const COMMANDS_JSON: string;

await buildProgram(JSON.parse(COMMANDS_JSON) as Command[]).parseAsync();
