import * as schemas from '@floor/pipeline/schemas';
import * as z from 'zod';
import type { Command, Flag } from '../../../apps/cli/src/command.js';
import { COMMANDS } from '../../../apps/cli/src/commands/index.js';
import { COMMON_FLAGS } from '../../../apps/cli/src/commands/shared-flags.js';
// The packages keep most of these to themselves, so that zod stays out of their public types.
import { certificateSchema } from '../../../packages/certify/src/certificate/schema.js';
import { lockSchema as planLockSchema } from '../../../packages/judge-metrics/src/plan/lock.js';
import { planSchema } from '../../../packages/judge-metrics/src/plan/plan.js';
import { lockSchema as packLockSchema } from '../../../packages/lift/src/harness/lock.js';

function valueOf({ flags, type, min, choices }: Flag): z.ZodType {
  if (!flags.includes('<')) return z.boolean();
  if (type === 'integer' || type === 'number') {
    const number = type === 'integer' ? z.int() : z.number();
    return min === undefined ? number : number.min(min);
  }
  const one = choices ? z.enum(choices) : z.union([z.string(), z.number()]);
  return type === 'list' ? z.union([one, z.array(one)]) : one;
}

function configOf(command: Command): z.ZodType {
  const entries = [...command.flags, ...COMMON_FLAGS]
    .map(
      (flag) =>
        [/--([\w-]+)/.exec(flag.flags)![1]!, valueOf(flag).describe(flag.description).optional()] as const,
    )
    .filter(([name]) => name !== 'config');
  return z.strictObject({ $schema: z.string().optional(), ...Object.fromEntries(entries) });
}

const SCHEMAS: readonly (readonly [path: string, title: string, schema: z.ZodType])[] = [
  ['inputs/benchmark-row', 'A row of a benchmark', schemas.benchmarkRowSchema],
  ['inputs/run-log-row', 'A row of a run log', schemas.runLogRowSchema],
  ['inputs/task', 'A task of a pack', schemas.taskSchema],
  ['inputs/pack-lock', "A pack's lock", packLockSchema],
  ['inputs/judgment', 'A judgment', schemas.judgmentSchema],
  ['inputs/plan', 'An analysis plan', planSchema],
  ['inputs/plan-lock', "An analysis plan's lock", planLockSchema],
  ['inputs/observation', 'An observation for drift', schemas.observationSchema],
  ['results/audit', 'floor audit --json', schemas.auditResultSchema],
  ['results/certify', 'A certificate', certificateSchema],
  ['results/verify', 'floor verify --json', schemas.verifyResultSchema],
  ['results/lift', 'floor lift --json', schemas.liftResultSchema],
  ['results/run', 'floor run --json', schemas.runResultSchema],
  ['results/freeze-pack', 'floor freeze pack --json', schemas.freezePackResultSchema],
  ['results/freeze-plan', 'floor freeze plan --json', schemas.freezePlanResultSchema],
  ['results/judge', 'floor judge --json', schemas.judgeResultSchema],
  ['results/drift', 'floor drift --json', schemas.driftResultSchema],
  ...COMMANDS.map(
    (command) =>
      [
        `config/${command.name.replace(' ', '-')}`,
        `floor ${command.name} --config`,
        configOf(command),
      ] as const,
  ),
];

/** The contents of schemas/, by path. They describe what zod takes in, so an object may have further keys. */
export const JSON_SCHEMAS: ReadonlyMap<string, object> = new Map(
  SCHEMAS.map(([path, title, schema]) => [
    `${path}.json`,
    { title, ...z.toJSONSchema(schema, { io: 'input' }) },
  ]),
);
