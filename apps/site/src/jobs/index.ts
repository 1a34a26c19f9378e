import { AUDIT, CERTIFY, VERIFY } from './benchmark.js';
import { DRIFT } from './drift.js';
import type { Job, JobName } from './job.js';
import { JUDGE } from './judge.js';
import { LIFT } from './lift.js';

/** Every job, in the order of the site's menu. */
export const JOBS: Readonly<Record<JobName, Job>> = {
  audit: AUDIT,
  certify: CERTIFY,
  verify: VERIFY,
  lift: LIFT,
  judge: JUDGE,
  drift: DRIFT,
};
