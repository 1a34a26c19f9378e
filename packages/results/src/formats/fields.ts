// The kinds of field that the tools' files have in common.
import { valueAt } from '@floor/core';
import * as z from 'zod';

export const optionalText = z.string().nullish();
export const anything = z.unknown().optional();
export const optionalNumber = z.number().nullish();
export const taskId = z.union([z.string(), z.number()]);

/** The keys and values of the object at a path; none if there is no such object. */
export const entriesAt = (record: unknown, path: string): [string, unknown][] =>
  Object.entries(valueAt(record, path) ?? {});

/** A list that a file may leave out. */
export const listOf = <Member extends z.ZodType>(member: Member): z.ZodDefault<z.ZodArray<Member>> =>
  z.array(member).default([]);

/** An object with these fields, whatever they hold. */
export const withFields = <Key extends string>(...keys: Key[]): z.ZodObject<Record<Key, typeof anything>> =>
  z.object(Object.fromEntries(keys.map((key) => [key, anything])) as Record<Key, typeof anything>);
