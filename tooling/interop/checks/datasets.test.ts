import { cpSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { floor, scratch } from '../../testing/cli.js';
import { dataPath } from '../../testing/shared-data.js';
import { pythonTool, runTool } from '../src/tools.js';

const SCRIPT = join(import.meta.dirname, '../tasks/data_sets.py');

it('writes folders that the datasets library loads, with the right rows, types and class names', () => {
  const cwd = scratch();
  const env = { HF_DATASETS_CACHE: join(cwd, 'cache'), HF_HUB_OFFLINE: '1' };
  const python = (...args) => runTool(pythonTool('python'), [SCRIPT, ...args], { cwd, env });
  python();

  for (const [source, names, ...flags] of [
    ['hub', ['no', 'maybe', 'yes']],
    ['disk', ['no', 'maybe', 'yes'], '--no-train', '--sample', '60'],
    ['subjects', null, '--sample', '60'],
  ]) {
    const out = `${source}-certified`;
    const certified = floor(['certify', source, '--out', out, '--json', ...flags], { cwd });
    expect(certified.status, certified.stderr).toBeLessThan(2);
    const rows = certified.json().split.n;
    expect(JSON.parse(python(source, out)), source).toEqual({ rows, sameRows: true, sameTypes: true, names });
    expect(floor(['verify', out, '--source', source], { cwd }).status, source).toBe(0);
  }
});

it('reads the rows that the datasets library reads, or refuses the folder', () => {
  const cwd = scratch();
  cpSync(dataPath('../cases/datasets'), join(cwd, 'cases'), { recursive: true });
  const env = { HF_DATASETS_CACHE: join(cwd, 'cache'), HF_HUB_OFFLINE: '1' };
  const script = join(import.meta.dirname, '../tasks/folder_rows.py');
  const theirs = Object.entries(
    JSON.parse(runTool(pythonTool('python'), [script, 'cases'], { cwd, env })),
  ).filter(([, ids]) => ids);
  const refused = theirs.flatMap(([folder, ids]) => {
    const frozen = floor(['freeze', 'pack', folder, '--json'], { cwd }).json();
    if (frozen.error) return folder;
    // The library reads a file twice if its name fits two of its own patterns.
    expect.soft(frozen.lock.taskIds, folder).toEqual([...new Set(ids)]);
    return [];
  });
  expect(refused.filter((folder) => folder.startsWith('cases'))).toEqual([]);
  expect(refused.length).toBeLessThan(theirs.length / 10);
});
