import * as z from 'zod';

export const levelSchema = z.enum(['lexical', 'embeddings', 'custom']);

/** The strongest readers that a claim covers: those of words, those on a pretrained encoder's vectors, or the user's own. */
export type Level = z.infer<typeof levelSchema>;
