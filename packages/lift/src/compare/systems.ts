import { compareText, listSome, optionName, quote, refuse } from '@floor/core';
import type { Doubt, Matrix, RunLog, Solver } from '@floor/results';
import { changedModel, cutOffLog } from '../analysis/doubts.js';

/** The baseline and then the candidate, or every system if neither is named. */
export function chooseSystems(log: Matrix, names: { baseline?: string; candidate?: string }): Solver[] {
  const all = log.candidates.toSorted((a, b) => compareText(a.name, b.name));
  const found = [...all, ...log.floors].map(({ name }) => JSON.stringify(name));
  const fail = (code: string, option: string, cause: string): never =>
    refuse(code, `${cause} The names found are ${listSome(found, 200)}.`, { option });
  const named = (option: 'baseline' | 'candidate'): Solver | undefined => {
    const name = names[option];
    if (name === undefined) return undefined;
    // A system that is taken as a floor is renamed, and may still be asked for as it was.
    const solver = [...all, ...log.floors].find((each) => [name, `floor:${name}`].includes(each.name));
    return solver ?? fail('unknown_solver', option, `No system is named ${quote(name)}.`);
  };
  const [baseline, candidate] = [named('baseline'), named('candidate')];
  const tooFew = 'A comparison needs two systems, and a floor is not one unless it is named as the baseline.';
  if (!baseline && !candidate) return all.length > 1 ? all : fail('too_few_systems', 'solverKey', tooFew);
  if (baseline === candidate)
    fail('same_system', 'candidate', 'The baseline and the candidate are one system.');

  const others = all.filter((solver) => solver !== baseline && solver !== candidate);
  const other = (option: string): Solver =>
    others.length === 1
      ? others[0]!
      : fail('missing_system', option, `Name the other system with ${optionName(option)}.`);
  return [baseline ?? other('baseline'), candidate ?? other('candidate')];
}

/** One id in two packs need not be one task. */
function otherPacks(systems: readonly Solver[]): Doubt[] {
  if (new Set(systems.flatMap(({ packs }) => [...packs])).size < 2) return [];
  const first = new Map<string, { pack: string; name: string }>();
  return systems.flatMap(({ name, tasks }) => {
    let unlike: string | undefined;
    for (const [task, attempts] of tasks) {
      for (const { pack } of attempts) {
        if (pack === undefined) continue;
        if (!first.has(task)) first.set(task, { pack, name });
        if (first.get(task)!.pack !== pack) unlike = first.get(task)!.name;
      }
    }
    if (unlike === undefined) return [];
    const message = `${listSome([...new Set([unlike, name])])} ran on different packs, so one id may stand for two tasks. If each pack is a benchmark, give ${optionName('benchmarkKey', 'pack')}.`;
    return [{ solver: name, code: 'packs_differ', message }];
  });
}

/** Why these systems' rows may support no claim. */
export function doubtsAbout(systems: readonly Solver[], source: RunLog): Doubt[] {
  const names = new Set(systems.map(({ name }) => name));
  return [
    ...[...source.doubts, ...source.cutOff.map(cutOffLog)].filter(({ solver }) => names.has(solver)),
    ...systems.flatMap(changedModel),
    ...otherPacks(systems),
  ];
}
