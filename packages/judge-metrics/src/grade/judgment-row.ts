import type { JUDGMENT_FORMAT, Rating, Winner } from '@floor/results';
import type { ReplyReading } from './reply.js';

/** One judgment to be made. */
export interface JudgmentRequest {
  /** What its row in a log says whatever the judge replies. */
  row: {
    item: string;
    system: string;
    run: string;
    order: 'system-first' | 'reference-first' | undefined;
    category: string | undefined;
    set: string | undefined;
    length: number | undefined;
    reference_length: number | undefined;
    /** The hash of the texts that are judged. */
    input_hash: string;
    reference: string | undefined;
    rubric: string;
    scale: string;
    /** How much this system was to be judged, so that a log which stops short shows it. */
    planned_items: number;
    planned_repeats: number;
    format: typeof JUDGMENT_FORMAT;
  };
  /** Missing where the system gave no answer. */
  prompt: (() => string) | undefined;
  /** The texts that the prompt holds, for `readReply`. */
  graded: string[];
  /** The same by name, for a sheet that people label. */
  texts: { question: string | undefined; answer: string | undefined; reference_answer?: string | undefined };
}

/** A reply's scores and verdict, as Floor's own rows have them. */
export interface RowScores {
  score: Rating | null;
  reference_score?: Rating | null;
  winner?: Winner | null;
}

/**
 * Turns what a reply says of the slots A and B into what it says of the system and the reference.
 *
 * @example
 * scoresOfReply({ ratings: [5, 3], winner: 'A' }, 'reference-first');
 * // { score: 3, reference_score: 5, winner: 'reference' }
 */
export function scoresOfReply(
  { ratings = [], winner }: ReplyReading,
  order?: JudgmentRequest['row']['order'],
): RowScores {
  if (order === undefined) return { score: ratings[0] ?? null };
  const [own, other] = order === 'system-first' ? [0, 1] : [1, 0];
  const slots = { A: 0, B: 1 };
  return {
    score: ratings[own] ?? null,
    reference_score: ratings[other] ?? null,
    winner:
      winner === undefined ? null : winner === 'tie' ? 'tie' : slots[winner] === own ? 'system' : 'reference',
  };
}
