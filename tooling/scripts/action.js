// The step of action.yml. The arguments arrive in a variable and go to the CLI as a list, so no shell reads them.
import { spawnSync } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { appendFileSync, existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { cli, prepareFor } from './prepare.js';

const { FLOOR_ARGS = '', GITHUB_OUTPUT, GITHUB_STEP_SUMMARY, RUNNER_TEMP } = process.env;
const WORD = /(?:[^\s"']|"[^"]*"|'[^']*')+/g;

const indented = (text) => text.trimEnd().replace(/^/gm, '    ');

/** The file that the workflow itself asked the Markdown to be written to, if any. */
function ownMarkdown(args) {
  const at = args.findLastIndex((arg) => /^--markdown(=|$)/.test(arg));
  return at < 0 ? undefined : args[at].slice('--markdown='.length) || args[at + 1];
}

function runFloor(line) {
  const args = line.match(WORD)?.map((word) => word.replace(/"([^"]*)"|'([^']*)'/g, '$1$2'));
  if (!args || line.replace(WORD, '').trim() !== '') {
    const summary = 'Floor did not run: `args` is empty, or has a quote that is not closed.';
    console.error(summary);
    return { status: 2, summary };
  }
  prepareFor(args);
  const own = ownMarkdown(args);
  const markdown = own ?? join(RUNNER_TEMP, `floor-${randomUUID()}.md`);
  const { status, stdout, stderr } = spawnSync(
    process.execPath,
    [cli, ...args, ...(own ? [] : ['--markdown', markdown])],
    { encoding: 'utf8', maxBuffer: Infinity },
  );
  // Reports quote users' text, which the runner must not take for its own commands.
  const token = randomUUID();
  console.log(`::stop-commands::${token}\n${stdout}${stderr}::${token}::`);

  if ((status === 0 || status === 1) && existsSync(markdown))
    return { status, summary: readFileSync(markdown, 'utf8') };
  return { status: status ?? 3, summary: `Floor gave no verdict.\n\n${indented(stderr || stdout)}` };
}

const { status, summary } = runFloor(FLOOR_ARGS);
appendFileSync(GITHUB_STEP_SUMMARY, `\n${summary}\n`);
appendFileSync(GITHUB_OUTPUT, `exit-code=${status}\n`);
process.exitCode = status;
