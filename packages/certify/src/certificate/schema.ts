import * as z from 'zod';
import { giveawaySchema } from '../analysis/giveaways.js';
import { levelSchema } from '../analysis/panel.js';
import { mappingSchema } from '../benchmark/mapping.js';
import { cueNameSchema, leaningSchema } from '../cues/describe.js';
import { familySchema } from '../evidence.js';
import { embeddingsSchema } from '../learning/embedded-rows.js';
import { weightsSchema } from '../learning/weights.js';
import { certifyOptions } from '../options.js';
import { negationSchema } from '../protocols/negation.js';
import { overlapSchema } from '../training/overlap.js';

export const CERTIFICATE_FORMAT = 'floor-certificate/1';

const positions = z.array(z.int().min(0));
/** The file's own ids of the rows whose positions stand beside them, if it has ids. */
const ids = z.array(z.string()).optional();
const sha256 = z.string();
const tallies = z.array(z.object({ name: z.string(), source: z.int(), kept: z.int() }));

/** Everything that a replay needs beside the files. It is read as data. @internal */
export const replayOptionsSchema = z.strictObject({
  ...mappingSchema.shape,
  ...certifyOptions,
  protocol: z.string().optional(),
  /** Of a data set's folder: the split that was read, and whether its training split was declined. */
  split: z.string().optional(),
  noTrain: z.boolean().optional(),
  header: z.boolean().optional(),
  name: z.string().optional(),
  taskKey: z.string().optional(),
  solverKey: z.string().optional(),
  scoreKey: z.string().optional(),
});

export const inputSchema = z.object({
  role: z.enum(['source', 'subset', 'labels', 'readerScores', 'scores', 'train', 'vectors']),
  /** The file's name, without its folder. */
  name: z.string(),
  sha256,
});

const scopeSchema = z.object({
  level: levelSchema.optional(),
  trainedOn: z.int(),
  crossFitted: z.boolean(),
  readers: z.array(z.string()),
});
const repairStep = cueNameSchema.extend({
  remains: z.boolean(),
  rows: positions,
  ids,
  counterExamples: z.int(),
});
const solver = z.object({
  name: z.string(),
  tasks: z.int(),
  source: z.number(),
  kept: z.number().nullable(),
});

const certificationSchema = z.object({
  protocol: z.string(),
  /** The exact method. Within a revision, the same input and seed give the same bytes. */
  revision: z.string(),
  /** The column whose values name the rows, or null if they go by their positions. */
  idColumn: z.string().nullable().optional(),
  status: z.enum(['CERTIFIED', 'NOT_CERTIFIED', 'NOT_CERTIFIABLE']),
  reasons: z.array(z.string()),
  gates: z.record(z.string(), z.boolean()),
  shape: z.enum(['labelled', 'paired', 'choice']),
  /** The rows that must be kept, in all and in each class. */
  floor: z.int(),
  floorPerClass: z.int(),
  source: z.object({
    n: z.int(),
    /** The rows that the file has, if `n` is a sample of them. */
    sampledFrom: z.int().optional(),
    /** The positions of rows that could not be read, and are not in `n`. */
    dropped: positions,
  }),
  split: z.object({ n: z.int(), rows: positions, ids }),
  classes: tallies,
  strata: tallies,
  /** Each look that selection took at the rows, with each screen's worst adjusted p. */
  rounds: z.array(z.object({ rows: z.int(), screenAdjP: z.array(z.number().nullable()) })),
  stoppedAtFloor: z.boolean(),
  /** By gate, the tests whose probes selection also used. They are circular. */
  tests: z.record(z.string(), familySchema),
  seenSource: familySchema.optional(),
  /** The probes or readers that selection never saw, on the kept rows and on the source. */
  heldOut: familySchema,
  heldOutWithinStratum: familySchema.optional(),
  heldOutSource: familySchema,
  /** The simultaneous 95% upper limit on the held-out readers' A*, and the A* up to which they pass. */
  bound: z.number().nullable().optional(),
  tolerance: z.number().optional(),
  /** The best AUROC of a reader trained on the removed rows, and its upper limit. */
  transfer: z.object({ auroc: z.number(), bound: z.number() }).optional(),
  /** Each reader's AUROC on the kept rows, averaged over the classes, and its one-sided 95% upper limit. */
  limits: z.array(z.object({ name: z.string(), auroc: z.number(), upper: z.number() })).optional(),
  /** Kept rows that all but tell their answer. There are none in a certified set. */
  giveaways: z.array(giveawaySchema).optional(),
  /** The readers that the bound covers, and the rows that they learned from: a training split's, or the other folds'. */
  scope: scopeSchema.optional(),
  /** The source's rows that the training split also has; null without one. */
  overlap: overlapSchema.nullable().optional(),
  weights: weightsSchema.optional(),
  /** What made the vectors, if any were read. */
  embeddings: embeddingsSchema.optional(),
  negation: negationSchema.nullable(),
  negationSource: negationSchema.nullable(),
  cues: z.array(cueNameSchema.extend({ before: leaningSchema, after: leaningSchema })).optional(),
  /** `rowsShort` is how many more distinct rows the source needs to reach the floor. */
  repair: z.object({ rowsShort: z.int(), cues: z.array(repairStep) }).optional(),
  /** The `correlation` is Spearman's, of the solvers' scores on the source and on the kept rows. */
  rankFidelity: z.object({ solvers: z.array(solver), correlation: z.number().nullable() }).optional(),
  warnings: z.array(z.object({ code: z.string(), message: z.string() })),
});

/** Checks the form of a certificate, not its truth. @internal */
export const certificateSchema = certificationSchema.extend({
  format: z.literal(CERTIFICATE_FORMAT),
  name: z.string(),
  source: certificationSchema.shape.source.extend({ sha256 }),
  split: certificationSchema.shape.split.extend({ sha256 }),
  inputs: z.array(inputSchema),
  options: replayOptionsSchema,
  /** The command that makes this certificate again. It is for people; verification never runs it. */
  replay: z.string(),
  /** The hash of everything above. It shows an edit, and is no signature. */
  digest: sha256,
  issuedAt: z.string(),
});

/** What a protocol makes of a benchmark. */
export type Certification = z.infer<typeof certificationSchema>;
/** A certification, with all that it takes to replay it. */
export type Certificate = z.infer<typeof certificateSchema>;
/** The options that a certificate records, so that it can be replayed. */
export type ReplayOptions = z.infer<typeof replayOptionsSchema>;
/** A file that a certificate was made from, with its hash. */
export type CertificateInput = z.infer<typeof inputSchema>;
