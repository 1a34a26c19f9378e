import * as z from 'zod';

/** The names of the scorers. @internal */
export const SCORERS = ['exact', 'contains', 'regex', 'choice', 'numeric', 'command'] as const;

export const setupSchema = z.object({
  template: z.string(),
  scorer: z.enum(SCORERS),
  scorerCommand: z.string().optional(),
  /** Takes the answer out of a reply: the first group of its last match. */
  answerPattern: z.string().optional(),
});

/** The template, parser and scorer that every solver goes through. */
export type Setup = z.infer<typeof setupSchema>;
