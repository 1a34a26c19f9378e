// npm run -s fuzz -- [TARGET...] [--inputs 100000] [--seed 1]
import { mkdirSync, writeFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { parseArgs } from 'node:util';
import { supervise } from './supervise.js';
import { inputOf, type Target } from './target.js';
import { TARGETS } from './targets/index.js';

const PATIENCE_MS = 20_000;
const CHILD = fileURLToPath(new URL('child.ts', import.meta.url));
const FINDINGS = 'out/fuzz';

/** Prints each distinct failure once, saves its input, and returns the number of failures. */
async function fuzz(target: Target, count: number, seed: string): Promise<number> {
  const tally = { read: 0, refused: 0, failed: 0 };
  const causes = new Set<string>();
  const nodeArguments = (from: number): string[] => [
    ...process.execArgv,
    CHILD,
    target.name,
    seed,
    String(from),
    String(count),
  ];
  let index = -1;
  for await (const attempt of supervise(nodeArguments, count, PATIENCE_MS)) {
    index++;
    tally[attempt.outcome]++;
    if (attempt.outcome !== 'failed' || causes.has(attempt.cause)) continue;
    causes.add(attempt.cause);
    const { name, bytes } = inputOf(target, seed, index);
    const path = `${FINDINGS}/${target.name}-${seed}-${index}-${name}`;
    mkdirSync(FINDINGS, { recursive: true });
    writeFileSync(path, bytes);
    console.log(`${path}\n  ${attempt.cause}`);
  }
  console.log(
    `${target.name.padEnd(15)} ${tally.read} read, ${tally.refused} refused, ${tally.failed} failed`,
  );
  return tally.failed;
}

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { inputs: { type: 'string', default: '100000' }, seed: { type: 'string', default: '1' } },
});
const inputs = Number(values.inputs);
const names = TARGETS.map(({ name }) => name);
if (!positionals.every((name) => names.includes(name)) || !Number.isInteger(inputs) || inputs < 1) {
  console.error(
    `Usage: npm run -s fuzz -- [TARGET...] [--inputs N] [--seed S]\nTargets: ${names.join(', ')}`,
  );
  process.exit(2);
}

const chosen = TARGETS.filter(({ name }) => positionals.length === 0 || positionals.includes(name));
const totalWeight = chosen.reduce((sum, { weight }) => sum + weight, 0);
let failures = 0;
for (const target of chosen)
  failures += await fuzz(target, Math.ceil((inputs * target.weight) / totalWeight), values.seed);
process.exitCode = failures > 0 ? 1 : 0;
