export { type AuditFiles, runAudit, type RunAuditOptions } from './run-audit.js';
export type { CertifyFiles } from './certify-inputs.js';
export { runCertify, type RunCertifyOptions } from './run-certify.js';
export { runVerify, type VerifyFiles } from './run-verify.js';
export { loadBenchmark } from './load-benchmark.js';
export { checkOut, published, reserveOut } from './publish.js';
export { readVerifyFiles } from './verify-files.js';
export { openBenchmark } from './open-benchmark.js';
export { openVectors } from '../vectors/open-vectors.js';
