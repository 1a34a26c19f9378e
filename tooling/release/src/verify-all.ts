// `npm run -s verify:all [-- NAME…]`: verifies every committed certificate, or those whose path holds a NAME.
import { spawnSync } from 'node:child_process';
import { join } from 'node:path';
import type { Verification } from '@floor/certify';
import { publicCertificates, syntheticCertificates } from './certificates.js';
import { ROOT } from './workspace.js';

const CLI = join(ROOT, 'apps/cli/dist/floor.js');

const names = process.argv.slice(2);
const chosen = [...syntheticCertificates(), ...publicCertificates()].filter(
  ({ path }) => names.length === 0 || names.some((name) => path.includes(name)),
);
const broken = chosen.filter(({ path, inputs }) => {
  const given = inputs.flatMap((input, at) => [at === 0 ? '--source' : '--with', input]);
  const { stdout } = spawnSync(process.execPath, [CLI, 'verify', path, ...given, '--quiet', '--json'], {
    cwd: ROOT,
    encoding: 'utf8',
  });
  const { verdict = stdout, differences = [], retests = [] } = JSON.parse(stdout) as Partial<Verification>;
  const causes = [...differences.map(({ message }) => message), ...retests.flatMap(({ reasons }) => reasons)];
  console.log([verdict.padEnd(12), path, ...causes].join('  '));
  // Today's gates may refute an earlier revision's claim, but every certificate must still open whole.
  return !['VERIFIED', 'UPHELD', 'NOT_UPHELD'].includes(verdict);
});
console.log(`${chosen.length - broken.length} of ${chosen.length} certificates are intact.`);
process.exitCode = chosen.length > 0 && broken.length === 0 ? 0 : 1;
