import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { unzipSync } from 'fflate';
import { expect, it } from 'vitest';
import { VectorSet } from '../../../../packages/pipeline/src/vectors/vector-set.js';
import { CLI, floor, ROOT, scratch } from '../../../../tooling/testing/cli.js';
import { dataPath, describeWithData } from '../../../../tooling/testing/shared-data.js';
import { writeFile } from '../../src/build/files.js';
import { control, download, drop, lines, run, verdict, visit } from '../harness/visit.js';

/** Runs a copied command line in a shell. */
export function shell(command, cwd) {
  const script = `floor() { "$NODE" "$CLI" "$@"; }; ${command} --json`;
  const env = { ...process.env, NODE: process.execPath, CLI };
  return JSON.parse(spawnSync('sh', ['-c', script], { cwd, env, encoding: 'utf8' }).stdout);
}

export function jobs() {
  it.each([
    ['audit', 'examples/certify/quiz.csv', {}],
    ['lift', 'examples/lift/support-agent.runs.jsonl', { Bar: '0.05' }],
    ['judge', 'examples/judge/judgments.csv', { Scale: '1-5' }],
    ['drift', 'examples/drift/answers.jsonl', { 'Earlier wave': ['week-2'] }],
    [
      'compare',
      'examples/lift/support-agent.runs.jsonl',
      { Baseline: ['agent-small'], Candidate: ['agent-large'] },
    ],
    ['repair', 'examples/certify/quiz.csv', {}],
    ['items', 'examples/lift/quiz.runs.jsonl', {}],
    ['power', 'examples/lift/support-agent.runs.jsonl', { Gain: '5%' }],
  ])(
    'runs %s on a dropped file, with the result of the command that it shows',
    async (job, path, settings) => {
      const { page } = await visit(`${job}.html`);
      await drop(page, 'files', path);
      await page.locator('.preview tbody tr').nth(4).waitFor();
      for (const [label, value] of Object.entries(settings)) {
        const field = page.getByLabel(label, { exact: true });
        await (Array.isArray(value) ? field.selectOption(value) : field.fill(value));
      }
      const label = await run(page);

      if (job !== 'power') expect(await page.locator('.result svg.floor-plot').count()).toBeGreaterThan(0);
      expect(await download(page, 'report.html')).toContain(`<title>${label}: `);
      const command = await page.locator('.command code').textContent();
      const folder = scratch({ [basename(path)]: readFileSync(join(ROOT, path)) });
      expect(JSON.parse(await download(page, 'result.json'))).toEqual(shell(command, folder));
    },
  );

  it.each([
    ['propensity', 'examples/certify/claims.jsonl'],
    ['v1', 'examples/certify/pairs.json'],
  ])('makes a %s certificate that the CLI verifies, and verifies the CLI’s', async (protocol, source) => {
    const { page } = await visit('certify.html');
    await drop(page, 'files', source);
    await page.getByLabel('Protocol', { exact: true }).selectOption({ label: protocol });
    const status = await run(page);
    const folder = scratch({ 'certificate.json': await download(page, 'certificate.json') });
    const verified = floor(['verify', join(folder, 'certificate.json'), '--source', source, '--json']);
    expect(verified.json()).toMatchObject({ verified: true, differences: [] });

    const out = join(folder, 'cli');
    const made = floor(['certify', source, '--protocol', protocol, '--out', out, '--json']).json();
    expect(status.replace(' ', '_')).toBe(made.status);
    expect(await download(page, made.status === 'CERTIFIED' ? 'certified.json' : 'kept-rows.json')).toBe(
      readFileSync(join(out, 'certified.json'), 'utf8'),
    );

    await page.getByRole('link', { name: 'Verify', exact: true }).click();
    await drop(page, 'files', join(out, 'certificate.json'));
    await drop(page, 'source', source);
    expect(await run(page)).toBe('VERIFIED');
  });

  it('certifies a data set’s folder under propensity, with the very certificate of the CLI', async () => {
    const claims = readFileSync(join(ROOT, 'examples/certify/claims.jsonl'), 'utf8').split('\n');
    const cwd = scratch();
    writeFile(join(cwd, 'set/data/test.jsonl'), claims.slice(0, 700).join('\n'));
    writeFile(join(cwd, 'set/data/train.jsonl'), claims.slice(700, 1300).join('\n'));
    const { page } = await visit('certify.html');
    await page.getByLabel('A folder').setInputFiles(join(cwd, 'set'));
    await page.getByText('700 rows').waitFor();
    await run(page);

    const made = shell(await page.locator('.command code').textContent(), cwd);
    expect(made.revision).toBe('propensity/2');
    expect(JSON.parse(await download(page, 'certificate.json'))).toEqual({
      ...made,
      issuedAt: expect.any(String),
    });
    const archive = unzipSync(await download(page, 'everything.zip', null));
    for (const name of ['weights.csv', 'data/test.jsonl'])
      expect(Buffer.from(archive[name]).toString()).toBe(
        readFileSync(join(cwd, 'out/certify', name), 'utf8'),
      );
  });

  it('certifies with vectors as the CLI does, verifies with no model, and not once a vector is edited', async () => {
    const texts = Array.from({ length: 600 }, (_, i) => `w${i * 37}`);
    const vectors = texts.map((_, i) => Float32Array.of(1, Math.sin(i * i), Math.cos(i * i * i)));
    const stored = VectorSet.of(texts, { model: 'm', revision: null, vectors, cut: [] }).toText();
    const cwd = scratch({
      'set.csv': lines('text,label', (i) => `${texts[i]},${i % 2}`, 600),
      'v.jsonl': stored,
    });
    const { page } = await visit('certify.html');
    await drop(page, 'files', join(cwd, 'set.csv'));
    await drop(page, 'embeddings', join(cwd, 'v.jsonl'));
    await run(page);
    const made = shell(await page.locator('.command code').textContent(), cwd);
    expect(made.inputs.map(({ role }) => role)).toContain('vectors');
    expect(JSON.parse(await download(page, 'certificate.json'))).toEqual({
      ...made,
      issuedAt: expect.any(String),
    });

    await page.getByRole('link', { name: 'Verify', exact: true }).click();
    await drop(page, 'files', join(cwd, 'out/certify/certificate.json'));
    await drop(page, 'source', join(cwd, 'set.csv'));
    await drop(page, 'with', join(cwd, 'out/certify/vectors.jsonl'));
    expect(await run(page)).toBe('VERIFIED');

    await control(page, 'with').getByRole('button', { name: 'Remove' }).click();
    const edited = stored.replace(/"vector":"[^"]+"/, '"vector":"fwAB"');
    await drop(page, 'with', join(scratch({ 'vectors.jsonl': edited }), 'vectors.jsonl'));
    expect(await run(page)).toMatch(/^NOT.VERIFIED$/);
  });

  it('writes an audit’s weights, and weighs a lift by them', async () => {
    const row = (i) => `${i % 2 === Number(i % 5 > 0) ? 'never' : 'a'} w${i * 37},${i % 2}`;
    const folder = scratch({
      'set.csv': lines('text,label', row, 100),
      'train.csv': lines('text,label', (i) => row(i + 100), 100),
      'log.csv': lines('task_id,solver,score', (i) => `${i},model,${i % 5 ? 1 : 0}`, 100),
    });
    const { page } = await visit('audit.html');
    await drop(page, 'files', join(folder, 'set.csv'));
    await drop(page, 'train', join(folder, 'train.csv'));
    await page.getByLabel('Write weights for the rows').check();
    await run(page);
    expect(shell(await page.locator('.command code').textContent(), folder).blind.trainedOn).toBe(100);
    expect(await download(page, 'weights.csv')).toBe(readFileSync(join(folder, 'weights.csv'), 'utf8'));

    await page.getByRole('link', { name: 'Lift', exact: true }).click();
    await drop(page, 'files', join(folder, 'log.csv'));
    await drop(page, 'weights', join(folder, 'weights.csv'));
    await run(page);
    expect(JSON.parse(await download(page, 'result.json')).solvers[0].weighted.value).toBeLessThan(0.8);
  });

  it('verifies its example, and not once a figure is edited', async () => {
    const { page } = await visit('verify.html#example');
    expect(await verdict(page)).toBe('VERIFIED');
    const certificate = await page.evaluate(async () => (await fetch('out/claims/certificate.json')).json());
    certificate.bound = 0.501;
    await drop(page, 'files', join(scratch({ 'edited.json': JSON.stringify(certificate) }), 'edited.json'));
    expect(await run(page)).toMatch(/^NOT.VERIFIED$/);
    expect(await page.locator('.result').textContent()).toContain('bound');
  });

  it('shows the rows of a cue when it is chosen', async () => {
    const { page } = await visit('index.html');
    await page.getByRole('link', { name: 'Run the audit example' }).click();
    expect(await verdict(page)).toBe('LEAKS');
    const cue = page.locator('.floor-report details:has(mark)').first();
    expect(await cue.locator('mark').first().isVisible()).toBe(false);
    await cue.locator('summary').click();
    expect(await cue.locator('mark').first().isVisible()).toBe(true);
  });

  it('drops a result when a setting changes', async () => {
    const { page } = await visit('lift.html#example');
    await verdict(page);
    await page.getByLabel('Bar', { exact: true }).fill('0.9');
    await page.locator('.result').waitFor({ state: 'detached' });
    expect(await page.getByRole('status').textContent()).toBe('');
  });

  it.each(['parquet', 'xlsx'])('loads the %s reader only for such a file', async (extension) => {
    const { page, requests } = await visit('audit.html');
    const before = requests.length;
    await drop(page, 'files', `packages/pipeline/test/benchmark-shapes/choice.${extension}`);
    await page.getByRole('cell', { name: 'Legs on a snake?' }).waitFor();
    expect(await page.getByLabel('Shape').inputValue()).toBe('choice');
    expect(requests.slice(0, before).filter((url) => /worker|read-/.test(url))).toEqual([]);
    expect(requests.slice(before).some((url) => /\/read-[^/]+\.js$/.test(url))).toBe(true);
  });

  describeWithData('public data', () => {
    it('answers while halueval/general is being certified, and ends every worker on cancel', async () => {
      const { page } = await visit('certify.html');
      await page.getByLabel('Benchmark').setInputFiles(dataPath('floor-v1/halueval__general.json'));
      await page.getByText('4,507 rows').waitFor();
      await page.getByRole('button', { name: 'Run certify' }).click();
      await page.locator('progress[max]').waitFor();
      await page.getByText('More settings').click();
      expect(await control(page, 'seed').isVisible()).toBe(true);
      expect(page.workers().length).toBeGreaterThan(0);

      await page.getByRole('button', { name: 'Cancel' }).click();
      expect(await page.getByRole('status').textContent()).toBe('Cancelled');
      await expect.poll(() => page.workers().length, { timeout: 30_000 }).toBe(0);
      expect(await page.locator('.result').count()).toBe(0);
    });

    it('reads another tool’s log, which is no table', async () => {
      const log = dataPath('logs/inspect/popularity.gpt-4o-mini.100.eval');
      const { page } = await visit('lift.html');
      await drop(page, 'files', log);
      await run(page);
      const expected = floor(['lift', basename(log), '--json'], {
        cwd: dirname(log),
      }).json();
      expect(JSON.parse(await download(page, 'result.json'))).toEqual(expected);
    });
  });
}
