import { readdirSync, readFileSync } from 'node:fs';
import { readTable, writeTable } from '@floor/io';
import { describe, expect, it } from 'vitest';
import { parse } from 'yaml';
import { memoryFolder } from '../../../tooling/testing/memory-folder.js';
import { dataFile, dataPath, describeWithData } from '../../../tooling/testing/shared-data.js';
import { loadBenchmark } from '../src/certify/load-benchmark.js';
import { openDataset, readSplit, writeSplit } from '../src/dataset/index.js';
import { JOBS } from '../src/jobs/index.js';
import { readPackFiles } from '../src/run/pack-files.js';

const run = (name, path, options, environment) =>
  JOBS.find((job) => job.name === name).run([path], options, environment);
const lines = (count, line) => Array.from({ length: count }, (_, i) => `${line(i)}\n`).join('');
const jsonl = (stem, count = 8, label = (i) => i % 2) =>
  lines(count, (i) => JSON.stringify({ text: `${stem} number ${i}`, label: label(i) }));
const subject = (stem) =>
  lines(6, (i) => `"${stem}, part ${i}?",None,${i},${stem} ${i},all ${i},${'ABCD'[i % 4]}`);
const folderOf = (files) =>
  memoryFolder(Object.fromEntries(Object.entries(files).map(([path, content]) => [`set/${path}`, content])));
const named = (paths) => folderOf(Object.fromEntries(paths.split(' ').map((path) => [path, jsonl(path)])));
const pathsOf = (file) => file?.folder.parts.map(({ name }) => name).join(' ');
const card = (matter) => `---\n${matter}\n---\n# My set\n`;
const codesOf = ({ warnings }) => warnings.map(({ code }) => code);

describe('splits by name', () => {
  it.each([
    ['dev.json test.json train.json', 'test.json', 'train.json'],
    ['dev.json train.json', 'dev.json', 'train.json'],
    ['train.json', 'train.json', undefined],
    ['algebra.json botany.json', 'algebra.json botany.json', undefined],
    ['snli_1.0_dev.json snli_1.0_test.json snli_1.0_train.json', 'snli_1.0_test.json', 'snli_1.0_train.json'],
    [
      'test.json test_predictions.json train.json contest.json',
      'test.json test_predictions.json',
      'train.json',
    ],
    ['test.csv test.jsonl', 'test.jsonl', undefined],
    ['eval_b.json test_a.json', 'test_a.json eval_b.json', undefined],
    [
      'd/test-00000-of-00002.json d/test-00001-of-00002.json d/train_sft-00000-of-00001.json',
      'd/test-00000-of-00002.json d/test-00001-of-00002.json',
      'd/train_sft-00000-of-00001.json',
    ],
    [
      'auxiliary_train/arc.json dev/software_testing_dev.json test/a_test.json test/training_test.json val/a_val.json',
      'test/a_test.json test/training_test.json',
      'auxiliary_train/arc.json',
    ],
    ['test.json out/certificate.json out/test.json', 'test.json', undefined],
  ])('of %s', async (paths, tested, training) => {
    const { source, train } = await openDataset(named(paths), 'set/');
    expect([pathsOf(source), pathsOf(train[0])]).toEqual([tested, training]);
  });

  it('takes the one that is asked for, and never trains on it', async () => {
    const environment = named('dev.json test.json train.json');
    const opened = (options) =>
      openDataset(environment, 'set', options).then(({ source, train }) => [source, ...train].map(pathsOf));
    expect(await opened({ split: 'validation' })).toEqual(['dev.json', 'train.json']);
    expect(await opened({ split: 'train' })).toEqual(['train.json']);
    expect(await opened({ noTrain: true })).toEqual(['test.json']);
  });

  it('names the files that it leaves out', async () => {
    const table = await readSplit((await openDataset(named('notes.json test.csv test.jsonl'), 'set')).source);
    expect(table.warnings).toMatchObject([
      { code: 'files_skipped', message: expect.stringMatching(/notes.json.*test.csv/) },
    ]);
  });

  it.each([
    ['test.json', { split: 'dev' }, 'unknown_split'],
    ['data/test_a-00000-of-00001.json data/test_b-00000-of-00001.json', {}, 'ambiguous_split'],
    ['algebra.json botany.json software_testing.json', {}, 'ambiguous_split'],
    ['test.jsonl test.jsonl.gz', {}, 'mixed_parts'],
    ['test.txt validation.json', {}, 'unsupported_format'],
    ['test.zip validation.json', {}, 'unsupported_format'],
    ['test-00000-of-00003.json test-00002-of-00003.json', {}, 'missing_shard'],
    ['notes.txt', {}, 'no_splits'],
  ])('refuses %s with %j', async (paths, options, code) => {
    await expect(openDataset(named(paths), 'set', options)).rejects.toMatchObject({ code });
  });

  it('refuses to join the files of two data sets', async () => {
    const environment = folderOf({
      'cola/test.csv': 'text,label\na,1\n',
      'mrpc/test.csv': 'one,two,label\na,b,1\n',
    });
    await expect(readSplit((await openDataset(environment, 'set')).source)).rejects.toMatchObject({
      code: 'mixed_parts',
    });
  });

  it('places a fault in its own shard', async () => {
    const environment = folderOf({
      'test-0.jsonl': jsonl('a'),
      'test-1.jsonl': jsonl('b', 8, (i) => (i === 2 ? null : i % 2)),
    });
    const { faults } = await run('audit', 'set', {}, environment).catch((error) => error);
    expect(faults[1]).toMatchObject({ file: 'set/test-1.jsonl', row: 3 });
  });

  it.each([-1, '', undefined])(
    'reads validation for a test split whose labels are %j, and says so',
    async (label) => {
      const environment = folderOf({
        'test.jsonl': jsonl('a', 8, () => label),
        'validation.jsonl': jsonl('b'),
      });
      const { source } = await openDataset(environment, 'set');
      expect([pathsOf(source), codesOf(await readSplit(source))]).toEqual([
        'validation.jsonl',
        ['hidden_test_split'],
      ]);
    },
  );
});

describe("a card's configs", () => {
  const files = {
    'README.md': card(`license: mit
configs:
- config_name: easy
  data_files:
  - {split: held, path: "e/h-*"}
  - {split: train, path: [e/t.jsonl]}
- {config_name: hard, data_dir: h}
dataset_info:
- config_name: easy
  features:
  - {name: text, dtype: string}
  - name: label
    dtype: {class_label: {names: {'0': worse, '1': better}}}`),
    'e/h-1.jsonl': jsonl('a'),
    'e/h-2.jsonl': jsonl('b'),
    'e/t.jsonl': jsonl('c'),
    'h/test.jsonl': jsonl('d'),
  };

  it('give the files and the class names, with class 1 still the positive one', async () => {
    const { source, train } = await openDataset(folderOf(files), 'set', { split: 'easy/held' });
    expect([source, ...train].map(pathsOf)).toEqual(['e/h-1.jsonl e/h-2.jsonl', 'e/t.jsonl']);
    const classesWith = async (options) =>
      (await loadBenchmark(source, undefined, options)).benchmark.classes;
    expect(await classesWith({})).toEqual(['worse', 'better']);
    expect(await classesWith({ positiveLabel: 'worse' })).toEqual(['better', 'worse']);
    expect(pathsOf((await openDataset(folderOf(files), 'set', { split: 'hard' })).source)).toBe(
      'h/test.jsonl',
    );
  });

  it('are named when none is the default', async () => {
    await expect(openDataset(folderOf(files), 'set')).rejects.toThrow(/"easy", "hard"/);
  });

  it('never let another split stand in for one that was not downloaded', async () => {
    const environment = folderOf({
      'README.md': card('configs: [{data_files: {test: a.jsonl, dev: b.jsonl}}]'),
      'b.jsonl': jsonl('b'),
    });
    await expect(openDataset(environment, 'set')).rejects.toMatchObject({ code: 'missing_shard' });
  });

  it('are kept in the repaired folder, so that its splits and classes are read as before', async () => {
    const environment = folderOf(files);
    environment.save(
      await run('repair', 'set', { out: 'out', split: 'easy/held', skipFix: ['all'], nPerm: 1 }, environment),
    );
    const { source, train } = await openDataset(environment, 'out/repaired', { split: 'easy/held' });
    expect([source, ...train].map(pathsOf)).toEqual(['e/h-1.jsonl e/h-2.jsonl', 'e/t.jsonl']);
    expect((await loadBenchmark(source, undefined, {})).benchmark.classes).toEqual(['worse', 'better']);
  });

  async function certified(more = {}) {
    const environment = folderOf(files);
    const options = { out: 'out', split: 'easy/held', noTrain: true, protocol: 'v1.1', nPerm: 1, ...more };
    const outcome = await run('certify', 'set', options, environment);
    environment.save(outcome);
    const verify = async () => (await run('verify', 'out', { source: 'set' }, environment)).result;
    return { environment, outcome, verify, again: () => run('certify', 'set', options, environment) };
  }

  it('are kept in the certified folder, whose card says that its rows are not certified', async () => {
    const { environment, outcome, verify } = await certified();
    const [, matter, body] = environment.files.get('out/README.md').split('---\n');
    expect(parse(matter, { version: '1.1' })).toMatchObject({
      license: 'mit',
      configs: [
        { config_name: 'easy', data_files: [{ split: 'held', path: ['e/h-1.jsonl', 'e/h-2.jsonl'] }] },
      ],
    });
    for (const part of [
      /rows are not certified/,
      outcome.result.split.sha256,
      'floor certify set ',
      '--split easy/held',
      'floor verify . --source set',
    ])
      expect(body).toMatch(part);
    const { benchmark } = await loadBenchmark((await openDataset(environment, 'out')).source, undefined, {});
    expect([benchmark.rows.length, benchmark.classes]).toEqual([outcome.result.split.n, ['worse', 'better']]);
    expect(await verify()).toMatchObject({
      verified: true,
      warnings: [],
      outputsChecked: expect.arrayContaining(['e/h-2.jsonl']),
    });
  });

  it.each([
    ['a published row changes', (held) => held.set('out/e/h-2.jsonl', jsonl('x'))],
    ['a published shard goes', (held) => held.delete('out/e/h-2.jsonl')],
    ['the source gains a shard', (held) => held.set('set/e/h-3.jsonl', jsonl('x'))],
    [
      'the classes change names',
      (held) => held.set('set/README.md', files['README.md'].replace('worse', 'best')),
    ],
  ])('do not verify once %s', async (_, change) => {
    const { environment, verify } = await certified();
    change(environment.files);
    expect((await verify()).verified).toBe(false);
  });

  it("stay as they are when the source's card gains a section, once however often it is written", async () => {
    const { environment, verify, again } = await certified({ card: 'set/README.md' });
    const once = environment.files.get('set/README.md');
    expect(once.startsWith(`${files['README.md']}\n<!-- floor:start -->`)).toBe(true);
    environment.save(await again());
    expect(environment.files.get('set/README.md')).toBe(once);
    expect((await verify()).verified).toBe(true);
  });

  it('let the certified folder be certified as it is, and verified against both folders', async () => {
    const { environment } = await certified();
    const options = {
      out: 'again',
      source: 'set',
      split: 'easy/held',
      filter: false,
      protocol: 'v1.1',
      nPerm: 1,
    };
    const outcome = await run('certify', 'out', options, environment);
    environment.save(outcome);
    expect(codesOf(outcome.result)).toContain('training_split_unused');
    const { result } = await run('verify', 'again', { source: 'set', with: ['out'] }, environment);
    expect(result).toMatchObject({
      verified: true,
      warnings: [],
      outputsChecked: expect.arrayContaining(['e/h-1.jsonl']),
    });
  });

  it("learn from the folder's training split, which a replay finds again and holds to its hash", async () => {
    const { environment, outcome, verify } = await certified({ noTrain: undefined, protocol: undefined });
    expect([outcome.result.protocol, outcome.result.replay.includes('train')]).toEqual(['propensity', false]);
    expect((await verify()).verified).toBe(true);
    environment.files.set('set/e/t.jsonl', jsonl('x'));
    expect((await verify()).differences).toMatchObject([{ path: 'inputs.train.sha256' }]);
  });

  it("never leave an earlier run's card to speak for other rows", async () => {
    const { environment, outcome } = await certified();
    environment.save(
      await run('certify', 'set/h/test.jsonl', { out: 'out', protocol: 'v1.1', nPerm: 1 }, environment),
    );
    const text = environment.files.get('out/README.md');
    expect([text.includes(outcome.result.split.sha256), text.includes('- certified.jsonl')]).toEqual([
      false,
      true,
    ]);
  });

  it("never replace a card that is not Floor's, or the source", async () => {
    const { environment, again } = await certified();
    environment.files.set('out/README.md', '# Mine\n');
    const { files: written, report } = await again();
    expect([written.some(({ name }) => name.endsWith('.md')), codesOf(report).at(-1)]).toEqual([
      false,
      'card_kept',
    ]);
    await expect(certified({ out: 'set/' })).rejects.toMatchObject({ code: 'output_is_input' });
  });
});

describe('one file for each subject, with no header', () => {
  const files = {
    'test/anatomy_test.csv': subject('bone'),
    'test/world_religions_test.csv': subject('faith'),
  };

  it.each([{}, { header: false }])('is multiple choice, with %j', async (options) => {
    const { benchmark, table } = await loadBenchmark(
      (await openDataset(folderOf(files), 'set')).source,
      undefined,
      options,
    );
    expect([benchmark.shape, benchmark.rows.length]).toEqual(['choice', 12]);
    expect(benchmark.rows[7]).toMatchObject({
      question: 'faith, part 1?',
      texts: ['None', '1', 'faith 1', 'all 1'],
      answer: 1,
    });
    expect([table.rows[0].subject, table.rows[7].subject]).toEqual(['anatomy', 'world_religions']);
  });

  it('goes back as it came, with an edit in the right file', async () => {
    const { source } = await openDataset(folderOf(files), 'set');
    const table = await readSplit(source);
    expect(
      await writeSplit(source, table, [0, 7], new Map([[7, { ...table.rows[7], A: 'x' }]]), 'repaired'),
    ).toEqual([
      { name: 'test/anatomy_test.csv', content: '"bone, part 0?",None,0,bone 0,all 0,A\n' },
      { name: 'test/world_religions_test.csv', content: '"faith, part 1?",x,1,faith 1,all 1,B\n' },
    ]);
  });

  it('is frozen with its split', async () => {
    const environment = folderOf({ ...files, 'dev/anatomy_dev.csv': subject('skin') });
    const frozen = await run('freeze pack', 'set/', { split: 'dev' }, environment);
    environment.save(frozen);
    expect([frozen.files[0].name, frozen.result.lock.reading.split]).toEqual(['set.lock.json', 'dev']);
    expect(pathsOf((await readPackFiles(environment, 'set')).pack)).toBe('dev/anatomy_dev.csv');
  });
});

describeWithData('the cases of data sets', () => {
  const caseFile = (name) => dataFile(`../cases/benchmarks/${name}`);
  const NAMES = ['negative', 'neutral', 'positive'];

  it('reads ClassLabel names', async () => {
    expect((await loadBenchmark(caseFile('hf-classlabel.parquet'), undefined, {})).benchmark.classes).toEqual(
      NAMES,
    );
  });

  it('knows a hidden test split', async () => {
    await expect(loadBenchmark(caseFile('hf-hidden.parquet'), undefined, {})).rejects.toThrow(
      /a hidden test split/,
    );
  });

  it('skips a title of two cells', async () => {
    const { benchmark } = await loadBenchmark(caseFile('two-cell-title.csv'), undefined, {});
    expect([benchmark.rows.length, codesOf(benchmark)[0]]).toEqual([300, 'title_skipped']);
  });

  it('reads what save_to_disk wrote, and writes its kept rows so', async () => {
    const disk = dataPath('../cases/benchmarks/hf-disk');
    const environment = folderOf(
      Object.fromEntries(readdirSync(disk).map((name) => [name, readFileSync(`${disk}/${name}`)])),
    );
    const outcome = await run('certify', 'set', { out: 'out', sample: 30, nPerm: 1 }, environment);
    environment.save(outcome);
    const [source, kept] = await Promise.all(
      ['set', 'out'].map(async (path) => readSplit((await openDataset(environment, path)).source)),
    );
    expect([kept.format, kept.classNames.label, kept.rows]).toEqual([
      'arrow',
      NAMES,
      outcome.result.split.rows.map((position) => source.rows[position]),
    ]);
  });

  it('writes Parquet beside the released files', async () => {
    const environment = memoryFolder({ 'a.parquet': caseFile('hf-classlabel.parquet').bytes });
    environment.save(await run('certify', 'a.parquet', { out: 'out', sample: 30, nPerm: 1 }, environment));
    const [packed, plain] = await Promise.all(
      ['parquet', 'jsonl'].map(async (ending) =>
        readTable(await environment.read(`out/certified.${ending}`)),
      ),
    );
    expect([packed.rows, packed.classNames.label]).toEqual([plain.rows, NAMES]);

    const verifiesWith = async (content) => {
      environment.files.set('out/certified.parquet', content);
      return (await run('verify', 'out', { source: 'a.parquet' }, environment)).result.verified;
    };
    const flipped = await writeTable(
      packed,
      [...packed.rows.keys()],
      new Map([[0, { label: (packed.rows[0].label + 1) % 3 }]]),
    );
    expect(await verifiesWith(flipped.content)).toBe(false);
  });
});

it.each(['skiprows: 2', 'nrows: 1', 'header: null', 'sep: ";"', 'columns: [text]', 'quoting: 3'])(
  'refuses a card with %s by name',
  async (setting) => {
    const environment = folderOf({
      'README.md': card(`configs:\n- config_name: default\n  ${setting}`),
      'test.csv': 'text,label\na;b,1\n',
    });
    await expect(readSplit((await openDataset(environment, 'set')).source)).rejects.toThrow(
      `sets ${setting.split(':')[0]}`,
    );
  },
);

describeWithData('folders as the datasets library reads them', () => {
  it.each([
    ['negated-pattern', 4, 'test-a.jsonl-0'],
    ['zstd-test', 4, expect.stringMatching(/^test/)],
    ['two-test-files', 8, 'test_a.jsonl-0'],
    ['card-filters', 2, expect.any(String)],
    ['readme-in-split', 8, 'test/a.jsonl-0'],
    ['card-field', 4, 'real-0'],
  ])('%s has %i rows, and is written back as it is read', async (name, count, first) => {
    const folder = dataPath(`../cases/datasets/${name}`);
    const files = readdirSync(folder, { recursive: true }).filter((path) => path.includes('.'));
    const environment = folderOf(
      Object.fromEntries(files.map((path) => [path, readFileSync(`${folder}/${path}`)])),
    );
    const { source } = await openDataset(environment, 'set');
    const table = await readSplit(source);
    expect([table.rows.length, table.rows[0].task_id]).toEqual([count, first]);
    const [{ content }] = await writeSplit(source, table, [1], new Map(), 'kept');
    const { rows } = await readTable(
      { name: 'kept', bytes: Buffer.from(content) },
      { rootKey: source.folder.config?.field },
    );
    expect(rows[0].task_id).toBe(table.rows[1].task_id);
  });
});
