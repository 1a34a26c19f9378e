import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { sha256 } from '@floor/core';
import { expect, it } from 'vitest';
import { floor, scratch } from '../../../tooling/testing/cli.js';
import { dataJson, dataPath, describeWithData } from '../../../tooling/testing/shared-data.js';

const failing = ({ gates }) => Object.keys(gates).filter((gate) => !gates[gate]);

/** A* to three places, and p within two draws plus the rounding of the published figure. */
function expectFigures(probe, published, draws, places) {
  expect.soft(Math.abs(probe.astar - published.astar), `${probe.name} A*`).toBeLessThanOrEqual(0.0005 + 1e-9);
  expect
    .soft(Math.abs(probe.adjP - published.adj_p), `${probe.name} p`)
    .toBeLessThanOrEqual(2 / (draws + 1) + 0.5 * 10 ** -places + 1e-9);
}

function expectFamily(family, published) {
  expect.soft(family.worst.name).toBe(published.worst.probe);
  expectFigures(family.worst, published.worst, family.draws, 4);
  if (published.worst.stratum)
    expect.soft([family.worst.stratum, family.worst.n]).toEqual([published.worst.stratum, published.worst.n]);
  if (published.verdict)
    expect
      .soft([family.verdict, family.borderline, family.draws])
      .toEqual([published.verdict, published.borderline, published.n_perm]);
  if (published.cells) expect.soft(family.cells).toBe(published.cells);
  for (const [name, figures] of Object.entries(published.probes ?? {})) {
    expectFigures(
      family.probes.find((probe) => probe.name === name),
      figures,
      family.draws,
      3,
    );
  }
}

function expectNegation(negation, published) {
  if (published.pairs) {
    expect([negation.rightMore, negation.wrongMore]).toEqual([
      published.right_more_negated,
      published.wrong_more_negated,
    ]);
    expect(negation.p / published.p).toBeCloseTo(1, 2);
  } else {
    expect(negation.meanGap).toBeCloseTo(published.mean_label1 - published.mean_label0, 3);
    expect(Math.abs(negation.p - published.p)).toBeLessThanOrEqual(2 / 2001 + 0.0005);
  }
}

describeWithData('the published FLOOR certificates', () => {
  for (const [name, published] of Object.entries<Record<string, never>>(
    dataJson('floor-v1/published.json'),
  )) {
    it(`reproduces ${name}`, () => {
      const out = scratch();
      const { stratum_key: stratum } = published.flags;
      const flags = published.mode === 'unpaired' && stratum ? ['--stratum-key', stratum] : [];
      const certify = (...args) => floor(['certify', ...args, ...flags, '--json']);
      const source = dataPath(`floor-v1/${published.file}`);
      const run = certify(source, '--protocol', 'v1', '--out', out);
      const certificate = run.json();

      expect(run.status).toBe(published.status === 'CERTIFIED' ? 0 : 1);
      expect(certificate).toMatchObject({
        status: published.status,
        reasons: published.reasons,
        floor: published.floor.n,
        stoppedAtFloor: published.stopped_at_floor,
        source: { sha256: published.source.sha256, n: published.source.n },
        split: { sha256: published.kept.sha256, n: published.kept.n },
      });
      expect(sha256(readFileSync(join(out, 'certified.json')))).toBe(published.kept.sha256);
      expect(failing(certificate)).toEqual(published.failing_gates);
      expect(certificate.rounds.map(({ rows }) => rows)).toEqual(published.rounds.map((round) => round.in));
      published.rounds.forEach((round, i) => {
        const screens =
          round.screen_adj_p === undefined
            ? [round.screen_paired_adj_p, round.screen_unpaired_adj_p]
            : [round.screen_adj_p];
        screens.forEach((p, screen) =>
          expect
            .soft(Math.abs(certificate.rounds[i].screenAdjP[screen] - p))
            .toBeLessThanOrEqual(2 / 301 + 1e-4),
        );
      });
      for (const [gate, family] of Object.entries(certificate.tests)) expectFamily(family, published[gate]);
      expectFamily(certificate.heldOut, published.held_out);
      expectFamily(certificate.heldOutSource, published.held_out_source);
      expectNegation(certificate.negation, published.negation);
      expectNegation(certificate.negationSource, published.negation_source);

      if (!published.v1_1) return;
      // The two protocols share their filter, so the largest set need not go through it twice.
      const isLarge = published.source.n > 2000;
      const input = isLarge ? [join(out, 'certified.json'), '--no-filter'] : [source];
      const revised = certify(...input, '--protocol', 'v1.1', '--out', scratch()).json();
      if (!isLarge) expect(revised.status).toBe(published.v1_1.status);
      expect(revised.split.sha256).toBe(published.kept.sha256);
      expect(failing(revised)).toEqual(published.v1_1.failing_gates);
      expectFamily(revised.heldOutWithinStratum, published.v1_1.within_stratum);
    });
  }
});
