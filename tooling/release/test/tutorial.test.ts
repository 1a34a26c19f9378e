import { copyFileSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { groupBy } from '@floor/core';
import { expect, it } from 'vitest';
import { floor, ROOT, scratch } from '../../testing/cli.js';
import { dataPath, describeWithData } from '../../testing/shared-data.js';
import { blocksOf, commandsOf } from '../src/markdown.js';

const squeezed = (text: string) => text.replace(/\s+/g, ' ');

describeWithData('the tutorial', () => {
  it('prints what its page and the README say', () => {
    const cwd = scratch();
    copyFileSync(dataPath('benchmarks/TruthfulQA.csv'), join(cwd, 'TruthfulQA.csv'));
    const [header, ...rows] = readFileSync(dataPath('logs/truthfulqa/five-models.csv'), 'utf8')
      .trim()
      .split('\n');
    mkdirSync(join(cwd, 'predictions'));
    for (const [model, own] of groupBy(rows, (row) => basename(row.split(',')[0])))
      writeFileSync(join(cwd, 'predictions', `${model}.csv`), [header, ...own].join('\n'));
    const page = readFileSync(join(ROOT, 'docs/tutorial.md'), 'utf8');
    const runs = commandsOf(page).map((line) => floor(line.split(' ').slice(1), { cwd }));

    expect(runs.map(({ status }) => status)).toEqual([1, 1, 0, 1]);
    const [inReadme] = blocksOf(readFileSync(join(ROOT, 'README.md'), 'utf8'), 'text');
    for (const line of inReadme.trim().split('\n').slice(1))
      expect(squeezed(runs[0].stdout)).toContain(squeezed(line));
    for (const [step, shown] of blocksOf(page, 'text').entries())
      for (const line of shown.trim().split('\n'))
        expect(squeezed(runs[step].stdout)).toContain(squeezed(line));
  });
});
