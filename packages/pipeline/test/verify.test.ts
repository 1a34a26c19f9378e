import { hashJson } from '@floor/core';
import { describe, expect, it } from 'vitest';
import {
  filesOf,
  publicCertificates,
  syntheticCertificates,
} from '../../../tooling/release/src/certificates.js';
import { describeWithData } from '../../../tooling/testing/shared-data.js';
import { noiseRows, sentence, times } from '../../certify/test/made-up.js';
import { seeded } from '../../stats/src/index.js';
import { runCertify, runVerify } from '../src/certify/index.js';

const fileOf = (name, value) => ({ name, bytes: new TextEncoder().encode(JSON.stringify(value)) });

/** The files of a certificate after an edit, with or without a digest that fits it. */
function edited(committed, edit, { digest }) {
  const files = filesOf(committed);
  const stored = JSON.parse(files.certificate.bytes);
  edit(stored);
  if (digest) stored.digest = hashJson({ ...stored, digest: undefined, issuedAt: undefined });
  return { ...files, certificate: fileOf('certificate.json', stored) };
}

const named = (all, name) => all.find(({ path }) => path.endsWith(name));
const verdictOf = async (files) => (await runVerify(files)).result.verdict;

describe('a certificate of an earlier revision', () => {
  const synthetic = syntheticCertificates();

  it.each(synthetic)('$path is intact', async (committed) => {
    const { verdict, differences } = (await runVerify(filesOf(committed))).result;
    const expected = /\/v1/.test(committed.path)
      ? 'VERIFIED'
      : committed.path.endsWith('/pairs.json')
        ? 'NOT_UPHELD'
        : 'UPHELD';
    expect([verdict, differences]).toEqual([expected, []]);
  });

  it.each([
    ['status', (stored) => (stored.status = stored.status === 'CERTIFIED' ? 'NOT_CERTIFIED' : 'CERTIFIED')],
    ['row', (stored) => stored.split.rows.pop()],
    ['warning', (stored) => stored.warnings.push({ code: 'fine', message: 'All is well.' })],
    ['figure', (stored) => (stored.bound = 0.5)],
  ])('is not verified with an edited %s', async (_, edit) => {
    expect(await verdictOf(edited(named(synthetic, 'three-classes.json'), edit, { digest: false }))).toBe(
      'NOT_VERIFIED',
    );
  });

  it('is not verified with other rows, though its digest fits', async () => {
    const swap = ({ split, source }) =>
      (split.rows[0] = times(source.n, (row) => row).find((row) => !split.rows.includes(row)));
    expect(await verdictOf(edited(named(synthetic, 'three-classes.json'), swap, { digest: true }))).toBe(
      'NOT_VERIFIED',
    );
  });
});

describeWithData("OpenBookQA's stored certificate, forged to say CERTIFIED", () => {
  const forged = (edit) =>
    edited(
      named(publicCertificates(), 'openbookqa-test.balanced.json'),
      (stored) => {
        stored.status = 'CERTIFIED';
        edit(stored);
      },
      { digest: true },
    );

  it('is not verified, as its gates say otherwise', async () => {
    expect(await verdictOf(forged(() => {}))).toBe('NOT_VERIFIED');
  });

  it('is not upheld once its gates are forged too', async () => {
    const files = forged((stored) => {
      stored.reasons = [];
      for (const gate of Object.keys(stored.gates)) stored.gates[gate] = true;
    });
    const { result, good } = await runVerify(files);
    expect([result.verdict, good]).toEqual(['NOT_UPHELD', false]);
    expect(result.retests[0].reasons).toContain('readers_weak');
  });
});

describe('a challenge', async () => {
  // Each row has a name of its own, so only another split can teach what the names stand for.
  const random = seeded(1);
  const rows = noiseRows(random, 700).map(({ text, label }, row) => ({ text: `${text} name${row}x`, label }));
  const source = fileOf('set.json', rows);
  const { result } = await runCertify({ source }, { issuedAt: '' });
  const challenged = async (challenge) =>
    (await runVerify({ certificate: fileOf('certificate.json', result), inputs: [source], challenge }))
      .result;

  it('fails if its training split teaches nothing', async () => {
    expect(await challenged({ train: [fileOf('train.json', noiseRows(random, 1000))] })).toMatchObject({
      verdict: 'VERIFIED',
      retests: [{ isChallenge: true, status: 'CERTIFIED' }],
    });
  });

  it('succeeds with a training split that teaches the labels', async () => {
    const train = times(2100, (at) => ({
      text: `${sentence(random)} name${at % 700}x`,
      label: rows[at % 700].label,
    }));
    const { verdict, retests } = await challenged({ train: [fileOf('train.json', train)] });
    expect([verdict, retests[0].gates.readers_weak]).toEqual(['NOT_UPHELD', false]);
  });

  it('succeeds with a reader that knows them', async () => {
    const scores = rows.map(({ label }) => ({ score: label + 2 * random.next() }));
    const { verdict, retests } = await challenged({ readerScores: [fileOf('mine.json', scores)] });
    expect([verdict, retests[0].heldOut.worst.name]).toEqual(['NOT_UPHELD', 'user:mine.json']);
  });
});
