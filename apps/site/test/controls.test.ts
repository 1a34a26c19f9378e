import { option } from '@floor/core';
import { defineJob, describeJob } from '@floor/pipeline';
import { JOBS } from '@floor/pipeline/jobs';
import { describe, expect, it } from 'vitest';
import { formNamed, FORMS } from '../src/forms/all-forms.js';
import { formOf } from '../src/forms/form-of.js';
import { JOB_WORDING, NOT_IN_A_BROWSER } from '../src/forms/wording.js';
import { callOf } from '../src/workers/call.js';
import { memoryEnvironment } from '../src/workers/memory-environment.js';

const file = (path) => ({ path, files: [new File([path], path)] });

describe.each(FORMS)('the form of $name', ({ name, controls, fixed }) => {
  it('sets every option of the job, under a label of its own', () => {
    const set = [...controls.map(({ key }) => key), ...Object.keys(fixed), ...NOT_IN_A_BROWSER];
    expect(set).toEqual(expect.arrayContaining(Object.keys(JOBS.find((job) => job.name === name).options)));
    expect(new Set(controls.map(({ label }) => label)).size).toBe(controls.length);
  });

  it('has each control that its wording names', () =>
    expect(controls.map(({ key }) => key)).toEqual(expect.arrayContaining(JOB_WORDING[name]?.inView ?? [])));
});

it('makes a form for a job that the site has never heard of', () => {
  const job = defineJob({
    name: 'weigh',
    summary: 'Weigh things',
    inputs: { name: 'things', help: 'a table of things', many: true },
    options: {
      mostGrams: option.number('the limit, unless `metric: false` (default: 5)'),
      metric: option.switch('use ounces', { onByDefault: true }),
      tare: option.text('an empty weighing', { kind: 'input' }),
    },
    examples: ['floor weigh examples/a.csv --tare examples/b.csv --most-grams 7 --html out/a.html'],
  });
  expect(formOf(describeJob(job))).toMatchObject({
    title: 'Weigh',
    controls: [
      { kind: 'file', label: 'Things', multiple: true },
      { kind: 'number', label: 'Most grams', help: 'The limit, unless “No metric”.', unset: '5' },
      { kind: 'toggle', label: 'No metric', sets: false },
      { kind: 'file', label: 'Tare' },
    ],
    example: { files: { files: ['examples/a.csv'], tare: ['examples/b.csv'] }, values: { mostGrams: '7' } },
  });
});

it('keeps apart two files of one name', () => {
  const [now, before] = [file('set.csv'), file('set.csv')];
  const { paths, options, files } = callOf(formNamed('audit'), { files: [now], against: [before] });
  expect(files.get(paths[0])).toBe(now.files[0]);
  expect(files.get(options.against)).toBe(before.files[0]);
});

it('lists a folder as the command line does: in order, and without hidden files', () => {
  const paths = ['logs/b.json', 'logs/a.json', 'logs/.git/x', 'logs/a/c.json', 'logs2/d.json'];
  const environment = memoryEnvironment(new Map(paths.map((path) => [path, new File([], path)])));
  expect(environment.list('logs')).toEqual(['logs/a/c.json', 'logs/a.json', 'logs/b.json']);
  expect(['logs/a', 'log', 'logs/b.json'].map(environment.isFolder)).toEqual([true, false, false]);
});
