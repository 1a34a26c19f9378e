#!/usr/bin/env node
import { COMMANDS } from './commands/index.js';
console.log(COMMANDS);
