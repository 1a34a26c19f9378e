import { groupBy } from '@floor/core';
import { excerpt, shorten, turnover } from './changes.js';
import { factChanges } from './facts/fact-changes.js';
import { factSets } from './facts/fact-sets.js';
import { Statement } from './facts/statement.js';
import type { Change } from './findings.js';
import { Pairs } from './floor-test/pairs.js';
import type { CellWaves } from './read/cells.js';
import type { Observation } from './read/observations.js';
import { jaccard } from './similarity/jaccard.js';
import { wordSet } from './similarity/words.js';

const MOST_CHANGES = 50;
/** A change is described by this many waves on either side of its start. */
const WAVES_SHOWN = 2;

/** A cell that stands out, in some waves. `before` names the wave to show it against, if that is not the one before. */
export interface Suspect {
  cell: CellWaves;
  waves: readonly string[];
  before?: string;
}

/** What changed in each of some cells, with a typical answer from before and after. A cell is told once. */
export function describeChanges(suspects: readonly Suspect[], stopwords: ReadonlySet<string>): Change[] {
  const first = Array.from(groupBy(suspects, ({ cell }) => cell).values(), ([suspect]) => suspect!);
  return first.slice(0, MOST_CHANGES).flatMap(({ cell: { questionId, engine, waves }, ...named }) => {
    const later = waves.filter(({ name }) => named.waves.includes(name)).slice(0, WAVES_SHOWN);
    const earlier =
      named.before === undefined
        ? waves.slice(0, waves.indexOf(later[0]!)).slice(-WAVES_SHOWN)
        : waves.filter(({ name }) => name === named.before);
    if (later.length === 0 || earlier.length === 0) return [];
    const [early, late] = [earlier, later].map((some) => some.flatMap(({ draws }) => draws)) as [
      Observation[],
      Observation[],
    ];
    const [oldWords, newWords] = [early, late].map((draws) =>
      draws.map(({ text }) => wordSet(text, stopwords)),
    );
    const facts = factSets(
      ...[...earlier, ...later].map(({ draws }) => draws.map(({ text }) => new Statement(text))),
    );
    const words = shorten(turnover(oldWords!, newWords!));
    const [before, after] = Pairs.of(oldWords!, newWords!, jaccard).typicalDraws();
    return {
      questionId,
      engine,
      question: late[0]!.question ?? null,
      since: later[0]!.name,
      facts: factChanges(facts.slice(0, early.length), facts.slice(early.length)),
      words,
      before: { wave: early[before]!.wave, text: excerpt(early[before]!.text, words.went) },
      after: { wave: late[after]!.wave, text: excerpt(late[after]!.text, words.came) },
    };
  });
}
