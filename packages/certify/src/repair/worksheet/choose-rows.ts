import { firstOfEach, groupBy } from '@floor/core';
import { ranks, sum } from '@floor/stats';
import type { CueSearch } from '../../cues/cue-list.js';
import type { Audit } from '../../audit/result.js';
import { probabilityOverChance } from '../../audit/surest.js';
import { REMAINS_FROM } from '../../cues/tally.js';
import { LEAK_LEVEL } from '../../evidence.js';
import { type Advice, NO_NAMED_CUE } from './advice.js';
import { type EditableCue, editableCues, type Share } from './editable-cues.js';

/** A row to edit, by its position, with its strongest cues first. */
export interface Chosen {
  position: number;
  /** The cue that it was chosen for. */
  cue: string;
  advice: Advice[];
}

const MOST_REASONS = 3;
/** Past this many cues, the rows that are left are chosen by the blind reader, which knows them all. */
const MOST_PHRASES = 60;
/**
 * The z that a further cue needs in the rows that are left. Among thousands of words some reach 3 by chance, and a real
 * cue that is missed comes back in the next round.
 */
const FURTHER_FROM: Record<EditableCue['kind'], number> = { decisive: 2.5, measure: 3, phrase: 4, blind: 4 };
const FEWEST_ROWS = 10;

/** How far a cue's shares are from chance, and the standard error of that. */
function excessOf(
  shares: readonly Share[],
  { sides }: EditableCue,
): Record<'excess' | 'error' | 'z', number> {
  const excess = sum(shares.map(({ lean }) => lean)) / sides;
  const error = Math.sqrt(sum(shares.map(({ lean }) => lean * lean)));
  return { excess, error, z: error > 0 ? excess / error : 0 };
}

/** The rows that lean a cue's way, ordered by how plainly they show it and by how sure the blind reader is of them. */
function plainestFirst(shares: readonly Share[], confidence: (row: number) => number): Share[] {
  const leaning = shares.filter(({ lean }) => lean > 0);
  const plain = ranks(leaning.map(({ strength }) => strength));
  const sure = ranks(leaning.map(({ row }) => confidence(row)));
  return [...leaning.keys()]
    .sort((a, b) => plain[b]! + sure[b]! - plain[a]! - sure[a]!)
    .map((at) => leaning[at]!);
}

/** The blind reader's own accuracy, as a cue. Among labelled rows each class counts alike. */
function blindCue({ prepared }: CueSearch, { blindScores }: Audit): EditableCue {
  const { rows, classes } = prepared.benchmark;
  return {
    name: 'no named cue',
    sharesAmong(among) {
      const byClass = groupBy(among, (row) => rows[row]!.answer);
      return among.map((row) => {
        const { score, chance = 0 } = blindScores[row]!;
        const inClass = (score - 1 / byClass.size) / byClass.get(rows[row]!.answer)!.length;
        return { row, lean: classes.length > 0 ? inClass : score - chance, strength: 0 };
      });
    },
    kind: 'blind',
    sides: classes.length > 0 ? 2 : 1,
    adviceFor: () => NO_NAMED_CUE,
  };
}

/**
 * The fewest rows whose editing takes the leak away, surest first. It is a greedy cover: for each cue that still leans
 * in the rows not yet chosen, it takes the rows that show it most plainly until the rest are at chance.
 */
export function chooseRows(found: Audit, search: CueSearch): Chosen[] {
  const { result, blindScores } = found;
  const { rows } = search.prepared.benchmark;
  const failing = result.probes
    .filter(({ adjP }) => adjP < LEAK_LEVEL)
    .map(({ name }) => name.startsWith('position_'));
  // No edit of the wording mends the answer's place.
  if (result.verdict !== 'LEAKS' || (failing.length > 0 && !failing.includes(false))) return [];

  const confidence = (row: number): number => probabilityOverChance(blindScores[row]!);
  const everyRow = [...rows.keys()];
  const named = editableCues(search, result, MOST_PHRASES)
    .map((cue) => ({ cue, shares: cue.sharesAmong(everyRow) }))
    .map((each) => ({ ...each, z: excessOf(each.shares, each.cue).z }))
    .sort((a, b) => b.z - a.z);
  const order = named
    .map(({ cue }) => cue)
    .sort((a, b) => Number(b.kind === 'decisive') - Number(a.kind === 'decisive'));

  const chosen = new Map<number, EditableCue>();
  const blind = blindCue(search, found);
  for (const cue of failing.includes(true) ? order : [...order, blind]) {
    const shares = cue.sharesAmong(everyRow.filter((row) => !chosen.has(row)));
    const { excess, error, z } = excessOf(shares, cue);
    if (z < (chosen.size === 0 ? REMAINS_FROM : FURTHER_FROM[cue.kind])) continue;
    // A measure within a standard error of chance is there. Going on would take rows that show it only by luck.
    let left = cue.kind === 'measure' ? excess - error : excess;
    for (const { row, lean } of plainestFirst(shares, confidence)) {
      if (left < lean / 2) break;
      chosen.set(row, cue);
      left -= lean;
    }
  }
  // A probe can fail where no cue names the leak and accuracy hardly shows it. Then the probe's own A* sets the count.
  if ([...chosen.values()].every((cue) => cue === blind)) {
    const count = Math.max(FEWEST_ROWS, Math.ceil(((result.worst?.astar ?? 0.5) - 0.5) * rows.length));
    for (const row of everyRow.toSorted((a, b) => confidence(b) - confidence(a)).slice(0, count))
      chosen.set(row, blind);
  }

  const carried = named.map(({ cue, shares }) => ({
    cue,
    rows: new Set(shares.filter(({ lean }) => lean > 0).map(({ row }) => row)),
  }));
  const used = new Set(chosen.values());
  return [...chosen]
    .sort(([a], [b]) => confidence(b) - confidence(a) || a - b)
    .map(([row, own]) => {
      const others = carried.flatMap(({ cue, rows: its }) => (used.has(cue) && its.has(row) ? cue : []));
      const all = [...new Set([own, ...others])].map((cue) => cue.adviceFor(row));
      const advice = firstOfEach(all, ({ reason }) => reason.replace(/\d+/g, '')).slice(0, MOST_REASONS);
      return { position: rows[row]!.position, cue: own.name, advice };
    });
}
