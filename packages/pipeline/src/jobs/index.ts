import type { AnyJob } from '../job.js';
import { audit } from './audit.js';
import { certify } from './certify.js';
import { compare } from './compare.js';
import { drift } from './drift.js';
import { freezePack } from './freeze-pack.js';
import { freezePlan } from './freeze-plan.js';
import { grade } from './grade.js';
import { items } from './items.js';
import { judge } from './judge.js';
import { lift } from './lift.js';
import { power } from './power.js';
import { repair } from './repair.js';
import { run } from './run.js';
import { verify } from './verify.js';

/** Every job, in the order that the help and the manual give them. */
export const JOBS: readonly AnyJob[] = [
  audit,
  certify,
  verify,
  repair,
  lift,
  compare,
  power,
  items,
  run,
  freezePack,
  judge,
  grade,
  freezePlan,
  drift,
];
