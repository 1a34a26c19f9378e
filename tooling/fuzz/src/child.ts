// Tries a range of a target's inputs, and prints one line of JSON for each.
import { attempt } from './attempt.js';
import { inputOf } from './target.js';
import { TARGETS } from './targets/index.js';

const [name, seed = '', from, to] = process.argv.slice(2);
const target = TARGETS.find((each) => each.name === name)!;
for (let index = Number(from); index < Number(to); index++) {
  const line = JSON.stringify(await attempt(target, inputOf(target, seed, index)));
  // The line must be out before the next input can hang.
  await new Promise((resolve) => process.stdout.write(`${line}\n`, resolve));
}
