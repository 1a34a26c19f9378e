import type * as z from 'zod';

/** Ties a schema to a type: it compiles only if the schema takes every value of that type. */
export const describing =
  // eslint-disable-next-line @typescript-eslint/no-unnecessary-type-parameters -- the caller names it
  <Value>() =>
  <Schema extends z.ZodType>(
    schema: Schema & ([Value] extends [z.input<Schema>] ? unknown : never),
  ): Schema =>
    schema;
