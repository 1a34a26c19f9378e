import type { Random } from '@floor/stats';

const VOCABULARY = 60;

export interface Design {
  cells: number;
  draws: number;
  /** How many cells change between the two waves. */
  changedCells: number;
  /** The share of a changed cell's vocabulary that is replaced. */
  replacedShare: number;
}

/**
 * Two waves of independent draws. Each word of a cell appears with a chance of its own, and cells range from
 * nearly fixed answers to very loose ones, as real engines' do.
 */
export function simulateCapture(design: Design, random: Random): object[] {
  const rows: object[] = [];
  for (let cell = 0; cell < design.cells; cell++) {
    const looseness = 0.05 + 2.5 * random.next();
    const chances = Array.from({ length: VOCABULARY }, () => random.next() ** looseness);
    for (const wave of ['early', 'late']) {
      const changed = wave === 'late' && cell < design.changedCells;
      const replaced = changed ? Math.round(design.replacedShare * VOCABULARY) : 0;
      for (let draw = 0; draw < design.draws; draw++) {
        const words = chances.map((chance, word) =>
          random.next() < chance ? `${word < replaced ? 'new' : 'old'}${word}` : '',
        );
        rows.push({ question_id: cell, engine: 'simulated', wave, draw, text: words.join(' ') });
      }
    }
  }
  return rows;
}
