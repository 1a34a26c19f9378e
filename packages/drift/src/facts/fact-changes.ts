import { turnover } from '../changes.js';
import type { FactChange } from '../findings.js';
import { subjectOf } from './context.js';
import type { Fact } from './fact.js';

const MOST_CHANGES = 5;

/** A fact under its key in the sets. */
interface Named extends Fact {
  subject: string;
}

type Draws = readonly ReadonlyMap<string, Fact>[];

const isOnlyOfItsKind = (fact: Fact, all: readonly Fact[]): boolean =>
  all.every(({ kind, label }) => kind !== fact.kind || label === fact.label);

/** The facts that came, went or were replaced between two waves, each told once. */
export function factChanges(early: Draws, late: Draws): FactChange[] {
  const keys = turnover(early, late);
  const find = (draws: Draws, key: string): Named => {
    const fact = draws.find((draw) => draw.has(key))!.get(key)!;
    return { ...fact, key, subject: subjectOf(fact.lead) };
  };
  let [went, came] = [keys.went.map((key) => find(early, key)), keys.came.map((key) => find(late, key))];
  const changes: FactChange[] = [];

  const tell = (old: Named | undefined, fresh: Named | undefined): void => {
    const { kind, subject, key } = fresh ?? old!;
    changes.push({
      kind,
      subject: old?.subject || subject,
      from: old?.label ?? null,
      to: fresh?.label ?? null,
      draws: late.filter((draw) => draw.has(key) === Boolean(fresh)).length,
      of: late.length,
    });
    const isTold = (fact: Fact, told: Named | undefined): boolean =>
      fact.label.toLowerCase() === told?.label.toLowerCase() || (fact.key === 'not' && kind === 'yes-no');
    went = went.filter((fact) => !isTold(fact, old));
    came = came.filter((fact) => !isTold(fact, fresh));
  };

  // From the surest sign that one fact took another's place to the weakest.
  const signs: ((old: Named, fresh: Named) => boolean)[] = [
    (old, fresh) => old.topic !== undefined && old.topic === fresh.topic,
    (old, fresh) => old.kind === fresh.kind && old.subject !== '' && old.subject === fresh.subject,
    (old, fresh) => old.kind === fresh.kind && isOnlyOfItsKind(old, went) && isOnlyOfItsKind(fresh, came),
  ];
  for (const replaces of signs) {
    for (const old of went) {
      if (changes.length === MOST_CHANGES) return changes;
      const fresh = came.find((other) => other.kind !== 'negation' && replaces(old, other));
      if (fresh && went.includes(old)) tell(old, fresh);
    }
  }
  while (changes.length < MOST_CHANGES && came.length + went.length > 0)
    tell(came.length > 0 ? undefined : went[0], came[0]);
  return changes;
}
