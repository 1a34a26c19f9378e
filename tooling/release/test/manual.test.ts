import { spawnSync } from 'node:child_process';
import {
  cpSync,
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { delimiter, dirname, join } from 'node:path';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { CLI_JOBS } from '../../../apps/cli/src/commands.js';
import { CLI } from '../../testing/cli.js';
import { anchorsOf, commandsOf, relativeLinksOf } from '../src/markdown.js';
import { PACKAGES, ROOT } from '../src/workspace.js';

const read = (path: string) => readFileSync(join(ROOT, path), 'utf8');
const pagesIn = (folder: string, recursive = false) =>
  readdirSync(join(ROOT, folder), { recursive })
    .filter((name) => name.endsWith('.md'))
    .sort()
    .map((name) => join(folder, name));

const PAGES = [
  ...pagesIn('.'),
  ...['docs', 'examples', 'schemas'].flatMap((folder) => pagesIn(folder, true)),
  ...PACKAGES.flatMap(({ folder }) => pagesIn(folder)),
];

describe.each(PAGES)('%s', (page) => {
  it('names only scripts that exist', () => {
    const { scripts } = JSON.parse(read('package.json'));
    const named = [...read(page).matchAll(/npm run (?:-s )?([a-z][\w:-]*)/g)].map(([, script]) => script);
    expect(named.filter((script) => !Object.hasOwn(scripts, script))).toEqual([]);
  });

  it('links only to files and headings that exist', () => {
    const broken = relativeLinksOf(read(page)).filter((link) => {
      const [path, anchor] = decodeURI(link).split('#');
      const target = path ? join(dirname(page), path) : page;
      if (!existsSync(join(ROOT, target))) return true;
      return anchor && target.endsWith('.md') && !anchorsOf(read(target)).includes(anchor);
    });
    expect(broken).toEqual([]);
  });
});

describe('the commands of the README, the guides and --help', () => {
  const lines = PAGES.filter((page) => /^(README|apps\/cli\/README|docs\/guides\/.*)\.md$/.test(page))
    .flatMap((page) => commandsOf(read(page)))
    .concat(CLI_JOBS.flatMap(({ examples }) => examples))
    .map((line) => line.replaceAll(/npm run (-s )?floor -- /g, 'floor '))
    .filter((line) => !/^npm (test|run)\b/.test(line));

  // A command that also writes its report to a file does all that the plain one does, and so stands for it.
  const plain = (line: string) => line.replace(/ --(html|markdown) \S+/g, '');
  const fullest = (line: string) => lines.find((other) => other !== line && plain(other) === line) ?? line;

  // One folder serves them all, in order, since a command may read what an earlier one wrote.
  let cwd: string;
  beforeAll(() => {
    cwd = mkdtempSync(join(tmpdir(), 'floor-'));
    cpSync(join(ROOT, 'examples'), join(cwd, 'examples'), { recursive: true });
    mkdirSync(join(cwd, 'bin'));
    writeFileSync(join(cwd, 'bin/floor'), '#!/bin/sh\nexec node "$FLOOR_CLI" "$@"\n', { mode: 0o755 });
  });
  afterAll(() => rmSync(cwd, { recursive: true, force: true }));

  it.each(CLI_JOBS)('$name has an example of itself', ({ name, examples }) => {
    expect(examples.some((line) => line.startsWith(`floor ${name}`))).toBe(true);
  });

  it.each([...new Set(lines.map(fullest))])('%s', (line) => {
    expect(line, 'its block should begin with "# needs …"').not.toMatch(/^(git|npm|npx|pnpm|pip|curl) /);
    const env = { ...process.env, FLOOR_CLI: CLI, PATH: join(cwd, 'bin') + delimiter + process.env.PATH };
    const { status, stdout, stderr } = spawnSync(line, { shell: true, cwd, env, encoding: 'utf8' });
    expect(line.includes('floor ') ? [0, 1] : [0], stderr).toContain(status);
    // The verdict and its figures. `npm run update` records them.
    expect(`exit ${status}\n${stdout.split('\n\n')[0].trim()}`).toMatchSnapshot();
    // Node itself exits with 1 when it crashes.
    expect(stderr).not.toMatch(/^\s+at .*:\d+/m);
  });
});
