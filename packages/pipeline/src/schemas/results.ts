// The keys of each `--json` result that other programs may rely on. A result may hold more.
import {
  type AnswersAudit,
  type AuditResult,
  certificateSchema,
  type RepairResult,
  type Verification,
} from '@floor/certify';
import type { DriftResult } from '@floor/drift';
import type { JudgeResult } from '@floor/judge-metrics';
import type {
  CompareResult,
  FreezeResult,
  ItemsResult,
  LiftResult,
  PowerResult,
  RunResult,
} from '@floor/lift';
import * as z from 'zod';
import type { FreezePlanResult } from '../judge/freeze-plan.js';
import { describing } from './describing.js';

const count = z.int().min(0);
const share = z.number().min(0).max(1);
const measured = z.number().nullable();
const estimate = z.object({ value: z.number(), low: z.number(), high: z.number() });
const figure = estimate.extend({ low: measured, high: measured }).nullable();
const { warnings, shape, status, heldOut } = certificateSchema.shape;

const ids = z.array(z.string());
const changes = z
  .object({ added: ids, removed: ids, reworded: ids, relabelled: ids })
  .optional()
  .describe('Against an earlier version');

const wordingAuditSchema = describing<AuditResult>()(
  z.object({
    verdict: z.enum(['CLEAN', 'LEAKS', 'TOO_SMALL']),
    level: z.enum(['lexical', 'embeddings', 'custom']),
    shape,
    n: count,
    probes: heldOut.shape.probes,
    worst: heldOut.shape.worst,
    blind: z.object({
      accuracy: share,
      low: z.number(),
      high: z.number(),
      chance: share,
      trainedOn: count.optional(),
    }),
    overlap: certificateSchema.shape.overlap,
    weights: certificateSchema.shape.weights,
    embeddings: certificateSchema.shape.embeddings,
    cues: z.array(z.object({ feature: z.string(), z: z.number(), rows: count })).describe('Strongest first'),
    changes,
    warnings,
  }),
);

const excess = z.object({
  ids: z.array(z.string()),
  expected: z.number(),
  p: z.number(),
  leaks: z.boolean(),
});

export const auditResultSchema = z.union([
  wordingAuditSchema,
  describing<AnswersAudit>()(
    z.object({
      verdict: z.enum(['LEAKS', 'MEASURED']),
      shape: z.literal('free'),
      n: count,
      answerInQuestion: excess,
      remembered: excess.nullable(),
      floors: z.array(z.object({ name: z.string(), score: share })).describe('Best first'),
      changes,
      warnings,
    }),
  ),
]);

export const verifyResultSchema = describing<Verification>()(
  z.object({
    verdict: z.enum(['VERIFIED', 'UPHELD', 'NOT_UPHELD', 'NOT_VERIFIED']),
    verified: z.boolean().describe('True for VERIFIED and UPHELD'),
    differences: z.array(
      z.object({ path: z.string(), recorded: z.unknown(), found: z.unknown(), message: z.string() }),
    ),
    status: status.nullable().describe('Null if it could not be checked'),
    retests: z.array(z.object({ isChallenge: z.boolean(), status, reasons: z.array(z.string()) })),
    warnings,
  }),
);

const passAt = z
  .array(estimate.extend({ k: count }))
  .describe('Empty unless scores are pass/fail and repeated');
const cost = measured.describe('The mean for one attempt');

export const powerResultSchema = describing<PowerResult>()(
  z.object({
    format: z.literal('floor-power/1'),
    tasks: count.nullable(),
    gain: measured,
    power: share,
    warnings,
  }),
);

export const itemsResultSchema = describing<ItemsResult>()(
  z.object({
    format: z.literal('floor-items/1'),
    tasks: count,
    systems: count,
    allSolve: count,
    noneSolve: count,
    reliability: estimate.nullable().describe("Cronbach's alpha; null with fewer than three systems"),
    suspects: z
      .array(z.object({ id: z.string(), suggested: z.string().nullable() }))
      .describe('Every task that most systems fail, most suspect first'),
    warnings,
  }),
);

export const compareResultSchema = describing<CompareResult>()(
  z.object({
    format: z.literal('floor-compare/1'),
    verdict: z
      .enum(['BETTER', 'NO_WORSE', 'MIXED', 'WORSE', 'UNDECIDED'])
      .nullable()
      .describe('Null with no baseline'),
    passed: z.boolean(),
    benchmarks: z.array(
      z.object({
        name: z.string(),
        tasks: count,
        baseline: measured,
        candidate: measured,
        floor: measured,
        difference: estimate
          .nullable()
          .describe('Candidate less baseline, on the tasks that both have a score for'),
        adjP: share.nullable(),
      }),
    ),
    macro: estimate
      .nullable()
      .describe('Benchmarks count equally; null with no baseline, or where scales differ'),
    pooled: estimate.nullable().describe('Tasks count equally; null when macro is'),
    floorAdjusted: estimate
      .nullable()
      .describe('Null unless there is a baseline, and each benchmark has a floor'),
    leaderboard: z
      .array(
        z.object({
          name: z.string(),
          score: measured,
          interval: estimate.omit({ value: true }).nullable(),
          rank: estimate,
          passAt,
          cost,
        }),
      )
      .describe('Best first'),
    warnings,
  }),
);

const weighted = estimate.nullable().optional().describe('The score under the weights; null without them');

const standing = wordingAuditSchema.pick({ verdict: true, blind: true, n: true });

export const repairResultSchema = describing<RepairResult>()(
  z.object({
    format: z.literal('floor-repair/1'),
    before: standing.describe('The audit of the source'),
    after: standing.describe('The audit of the repaired rows'),
    fixes: z.array(z.object({ name: z.string(), rows: count, ids: z.array(z.string()) })),
    idColumn: z.string().nullable().describe('Null if the ids are positions in the source, from 0'),
    rekeyed: z.array(z.object({ id: z.string(), from: z.string(), to: z.string() })),
    dropped: z.object({ rows: count, ids }),
    rowsToEdit: count,
    warnings,
  }),
);

export const liftResultSchema = describing<LiftResult>()(
  z.object({
    format: z.literal('floor-lift/1'),
    meetsBar: z.boolean(),
    floors: z.array(z.object({ name: z.string(), score: measured, weighted })),
    solvers: z.array(
      z.object({
        name: z.string(),
        tasks: count,
        score: measured,
        weighted,
        passAt,
        cost,
        tier: z.enum(['lift', 'directional', 'raw']),
        lift: estimate.nullable().describe('Over the best single floor; null unless the tier is lift'),
        perTaskLift: estimate
          .nullable()
          .describe("Over each task's best floor; null unless the tier is lift"),
        meetsBar: z.boolean(),
      }),
    ),
    warnings,
  }),
);

export const runResultSchema = describing<RunResult>()(
  z.object({
    format: z.literal('floor-run/1'),
    pack: z.object({ file: z.string(), sha256: z.string(), tasks: count, frozen: z.boolean() }),
    out: z.string(),
    wave: z.string().nullable(),
    solvers: z.array(
      z.object({ name: z.string(), planned: count, resumed: count, errors: count, score: measured }),
    ),
    warnings,
  }),
);

const frozen = z.object({ lockFile: z.string(), lock: z.object({ format: z.string() }), warnings });

export const freezePackResultSchema = describing<FreezeResult>()(
  frozen.extend({ format: z.literal('floor-freeze/1'), file: z.string() }),
);

export const freezePlanResultSchema = describing<FreezePlanResult>()(frozen.extend({ hash: z.string() }));

export const judgeResultSchema = describing<JudgeResult>()(
  z.object({
    format: z.literal('floor-judge/1'),
    verdict: z.enum(['MEASURED', 'BAR_MET', 'BAR_MISSED', 'PLAN_BROKEN']),
    systems: z.array(
      z.object({
        name: z.string(),
        role: z.enum(['candidate', 'reference', 'floor']),
        items: count,
        unscored: count,
        mean: measured,
        raw: figure,
        floorAdjusted: figure,
        aboveDecline: figure,
        wins: measured,
        ties: measured,
        losses: measured,
        winRate: figure.describe('From 0 to 1, with ties counting half'),
        lengthControlled: estimate.nullable(),
        human: z
          .object({ mean: estimate.nullable(), labelsOnly: estimate, bias: estimate, worth: count })
          .nullable(),
      }),
    ),
    checks: z
      .array(
        z.object({
          solver: z.string(),
          metric: z.string(),
          reported: measured,
          imported: measured,
          status: z.enum(['agrees', 'explained', 'differs', 'unchecked']),
        }),
      )
      .optional()
      .describe("For a harness's log: the figure that it reports, beside Floor's"),
    warnings,
  }),
);

const driftVerdict = z.enum(['DRIFT', 'NO_DRIFT', 'UNTESTABLE']);
const channel = z
  .object({ verdict: driftVerdict, adjP: share.nullable(), confirmed: count.nullable() })
  .nullable();
const channels = z.object({ wording: channel, facts: channel, meaning: channel });

export const driftResultSchema = describing<DriftResult>()(
  z.object({
    verdict: z.enum([...driftVerdict.options, 'BASELINE']).describe('Over the channels that are on'),
    since: z.string().nullable().describe('With DRIFT, the first wave that differs'),
    channels,
    timeline: z.array(z.object({ wave: z.string(), verdict: driftVerdict, channels })),
    mentions: z
      .array(z.object({ name: z.string(), waves: z.array(z.object({ wave: z.string(), share: estimate })) }))
      .nullable(),
    cells: count,
    cellsWithFloor: count.nullable(),
    moved: count.nullable(),
    expectedMoved: measured,
    p: share.nullable().describe('Of the moved count'),
    sizeP: share.nullable().describe('Of the summed size of change'),
    adjP: share.nullable().describe('Over those two; the verdict on wording rests on it'),
    confirmed: count.nullable(),
    medianDelta: measured,
    bands: z.array(z.object({ n: count, moved: count })),
    gap: z
      .object({
        cells: count,
        median: z.number(),
        negative: count,
        positive: count,
        tieBreaks: z.record(z.string(), z.number()),
      })
      .nullable(),
    warnings,
  }),
);
