import { STANCE_KEYS, STANCE_TOPIC } from './choices.js';
import type { Fact } from './fact.js';
import { affirms } from './negation.js';
import type { Statement } from './statement.js';

/** The topics that answers disagree on. A yes or no counts anyway where some answer is nothing more. */
function contestedTopics(statements: readonly Statement[], quorum: number): Set<string> {
  const topics = new Map<string, { key: string; answers: number; contested: boolean }>();
  for (const { claims } of statements) {
    for (const [topic, claim] of claims) {
      if (!claim) continue;
      const seen =
        topics.get(topic) ?? topics.set(topic, { key: claim.key, answers: 0, contested: false }).get(topic)!;
      seen.answers++;
      seen.contested ||= seen.key !== claim.key;
    }
  }
  const found = new Set<string>();
  if (statements.some(({ facts }) => STANCE_KEYS.some((key) => facts.has(key)))) found.add(STANCE_TOPIC);
  for (const [topic, { answers, contested }] of topics) if (contested && answers >= quorum) found.add(topic);
  return found;
}

/** Adds what two or more answers deny and others affirm. A denial that is only reworded adds nothing. */
function addContradictions(statements: Statement[], quorum: number, sets: Map<string, Fact>[]): void {
  const denied = new Map<string, { fact: Fact; stems: string[]; by: Set<number> }>();
  statements.forEach(({ denials }, draw) => {
    for (const { fact, stems } of denials) {
      if (!denied.has(fact.key)) denied.set(fact.key, { fact, stems, by: new Set() });
      denied.get(fact.key)!.by.add(draw);
    }
  });
  for (const { fact, stems, by } of denied.values()) {
    if (by.size < 2) continue;
    let lacking = Math.max(1, quorum - by.size);
    const isAffirmed = (draw: number): boolean => affirms(statements[draw]!.lowerCase, stems);
    if (!statements.some((_, draw) => !by.has(draw) && isAffirmed(draw) && --lacking === 0)) continue;
    for (const draw of by) if (!isAffirmed(draw)) sets[draw]!.set(fact.key, fact);
  }
}

/**
 * The facts of each answer of some waves, by key. A disagreement rests on shared words, so it counts only if more
 * answers take part in it than one wave has: otherwise a wave's own phrasing would pass for a fact. What counts
 * does not depend on which answer is in which wave, so shuffling their labels stays a valid test.
 */
export function factSets(...waves: readonly (readonly Statement[])[]): Map<string, Fact>[] {
  const statements = waves.flat();
  const quorum = Math.max(...waves.map(({ length }) => length)) + 1;
  const contested = contestedTopics(statements, quorum);
  const sets = statements.map(({ facts, claims }) => {
    const set = new Map(facts);
    for (const [topic, claim] of claims) {
      if (claim && contested.has(topic))
        set.set(topic === STANCE_TOPIC ? claim.key : `${topic}=${claim.key}`, claim);
    }
    return set;
  });
  addContradictions(statements, quorum, sets);
  return sets;
}
