import type * as z from 'zod';

type Tie<Value> = <Schema extends z.ZodType>(
  schema: Schema & ([Value] extends [z.input<Schema>] ? unknown : never),
) => Schema;

/** Ties a schema to a type: it compiles only if the schema takes every value of that type. */
export function describing<Value>(): Tie<Value> {
  return (schema) => schema;
}
