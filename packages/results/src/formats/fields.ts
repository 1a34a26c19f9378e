// The kinds of field that the tools' files have in common.
import { valueAt } from '@floor/core';
import * as z from 'zod';

export const optionalText = z.string().nullish();
export const anything = z.unknown().optional();
export const taskId = z.union([z.string(), z.number()]);

/** The keys and values of the object at a path; none if there is no such object. */
export const entriesAt = (record: unknown, path: string): [string, unknown][] =>
  Object.entries(valueAt(record, path) ?? {});
