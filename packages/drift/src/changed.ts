import { firstOfEach, truncate } from '@floor/core';
import { shorten, turnover } from './changes.js';
import { factsOfWaves } from './channels/facts.js';
import { factChanges } from './facts/fact-changes.js';
import type { Change, ChannelResults, Verdict } from './findings.js';
import { Pairs } from './floor-test/pairs.js';
import type { CellWaves } from './read/cells.js';
import type { Observation } from './read/observations.js';
import { jaccard } from './similarity/jaccard.js';
import { markWords, wordSet } from './similarity/words.js';

const MOST_CHANGES = 50;
const LONGEST_EXAMPLE = 3000;
/** A change is described by this many waves on either side of its start. */
const WAVES_SHOWN = 2;

/** A cell that stands out, in some waves. `before` names the wave to show it against, if that is not the one before. */
export interface Suspect {
  cell: CellWaves;
  waves: readonly string[];
  before?: string;
}

/** What a test of some waves found. */
export interface Outcome {
  verdict: Verdict;
  channels: ChannelResults;
  suspects: Suspect[];
}

/** The start of an answer, with these words marked. */
const excerpt = ({ wave, text }: Observation, words: readonly string[]): Change['before'] => ({
  wave,
  text: markWords(truncate(text, LONGEST_EXAMPLE), new Set(words)),
});

/** What changed in each of some cells, with a typical answer from before and after. A cell is told once. */
export function describeChanges(suspects: readonly Suspect[], stopwords: ReadonlySet<string>): Change[] {
  const first = firstOfEach(suspects, ({ cell }) => cell);
  return first.slice(0, MOST_CHANGES).flatMap(({ cell: { questionId, engine, waves }, ...named }) => {
    const later = waves.filter(({ name }) => named.waves.includes(name)).slice(0, WAVES_SHOWN);
    const earlier =
      named.before === undefined
        ? waves.slice(0, waves.indexOf(later[0]!)).slice(-WAVES_SHOWN)
        : waves.filter(({ name }) => name === named.before);
    if (later.length === 0 || earlier.length === 0) return [];
    const [early, late] = [earlier.flatMap(({ draws }) => draws), later.flatMap(({ draws }) => draws)];
    const wordsOf = ({ text }: Observation): Set<string> => wordSet(text, stopwords);
    const [oldWords, newWords] = [early.map(wordsOf), late.map(wordsOf)];
    const facts = factsOfWaves([...earlier, ...later]);
    const words = shorten(turnover(oldWords, newWords));
    const [before, after] = Pairs.of(oldWords, newWords, jaccard).typicalDraws();
    return {
      questionId,
      engine,
      question: late[0]!.question ?? null,
      since: later[0]!.name,
      facts: factChanges(facts.slice(0, early.length), facts.slice(early.length)),
      words,
      before: excerpt(early[before]!, words.went),
      after: excerpt(late[after]!, words.came),
    };
  });
}
