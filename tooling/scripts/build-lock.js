// The lock of @floor/runner cannot serve here, since this runs before anything is installed or built.
import { mkdirSync, readdirSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';

// No install or build takes this long, so the claim's process id has gone to another program.
const LONGEST_MS = 20 * 60_000;

function isLive(claim, pid) {
  try {
    return Date.now() - statSync(claim).mtimeMs < LONGEST_MS && process.kill(pid, 0);
  } catch {
    return false;
  }
}

/** Does a step while no other process does one, waiting for its turn. */
export function exclusively(folder, step) {
  const own = join(folder, String(process.pid));
  const release = () => rmSync(own, { force: true });
  for (let waits = 0; ; waits++) {
    mkdirSync(folder, { recursive: true });
    writeFileSync(own, '');
    const others = readdirSync(folder).filter((pid) => pid !== String(process.pid));
    if (!others.some((pid) => isLive(join(folder, pid), Number(pid)))) break;
    release();
    if (waits === 5) console.error('Waiting for another build in this clone.');
    Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 100 + 200 * Math.random());
  }
  // A step that fails ends the process.
  process.once('exit', release);
  step();
  release();
}
