import { countOf, optionName, present, shellWord, sumOf, withThousands } from '@floor/core';
import type { FreezeResult, RunResult } from '@floor/lift';
import { facts, section, table } from '../blocks.js';
import { fixed } from '../format.js';
import type { Report } from '../report.js';

function nextAfterRun({ pack, out, wave, solvers }: RunResult, errors: number): string[] {
  if (wave !== null && errors > 0)
    return [`Run it again with ${optionName('wave', wave)} to make the missing draws.`];
  if (wave !== null)
    return [`Capture another wave into the same file, then: \`floor drift ${shellWord(out)}\``];
  const floors = solvers.filter(({ name }) => name.startsWith('floor:')).length;
  return present([
    errors > 0 && `Run the same command with ${optionName('retryErrors')} to try the failed rows again.`,
    floors === solvers.length &&
      `Run a candidate into the same log, with ${optionName('command')} or ${optionName('endpoint')}.`,
    floors === 0 && 'If the log has no floors yet, run the same command with no candidate.',
    `See the lift: \`floor lift ${shellWord(out)}${pack.frozen ? ` --pack ${shellWord(pack.file)}` : ''}\``,
  ]);
}

/** What a run left in its log. @internal */
export function runReport(result: RunResult): Report {
  const { pack, out, wave, solvers } = result;
  const total = (key: Exclude<keyof (typeof solvers)[number], 'name'>) =>
    sumOf(solvers, (own) => own[key] ?? 0);
  const [planned, resumed, errors] = [total('planned'), total('resumed'), total('errors')];
  const unscored = errors + total('cutOff') + total('filtered');
  const what =
    wave === null ? `${countOf(planned, 'row')} scored` : `${countOf(planned, 'draw')} of wave ${wave}`;
  const earlier = resumed > 0 ? ` It already had ${countOf(resumed, 'row')}.` : '';
  const summary = `${out} has ${withThousands(planned - unscored)} of ${what}.${earlier}`;
  const counts = table(solvers, {
    [wave === null ? 'Solver' : 'Engine']: ({ name }) => name,
    [wave === null ? 'Rows' : 'Draws']: (solver) => solver.planned,
    Errors: (solver) => solver.errors,
    'Cut off': ({ cutOff }) => total('cutOff') > 0 && cutOff,
    Filtered: ({ filtered }) => total('filtered') > 0 && filtered,
    Unreadable: ({ unreadable }) => total('unreadable') > 0 && unreadable,
    Score: ({ score }) => fixed(score),
  });
  return {
    title: `Run of ${pack.file}`,
    verdict: { label: unscored > 0 ? 'INCOMPLETE' : 'DONE', tone: unscored > 0 ? 'bad' : 'good', summary },
    sections: present([
      section(`${countOf(pack.tasks, 'task')}, ${pack.frozen ? '' : 'not '}frozen`, counts),
    ]),
    warnings: result.warnings,
    next: nextAfterRun(result, errors),
  };
}

/** What a lock fixes. @internal */
export function freezeReport({ file, lockFile, lock, warnings }: FreezeResult): Report {
  const named = lock.solvers.map(({ name, repeats }) => `${repeats} for ${name}`);
  const setup = facts(
    ['SHA-256', lock.pack],
    ['Template', JSON.stringify(lock.setup.template)],
    ['Scorer', lock.setup.scorerCommand ?? lock.setup.scorer],
    ['Repeats', [...named, `${lock.repeats} for every ${named.length > 0 ? 'other ' : ''}solver`].join(', ')],
    ['Frozen at', lock.frozenAt],
  );
  const summary = `${lockFile} fixes ${countOf(lock.taskIds.length, 'task')}.`;
  return {
    title: `Freeze of ${file}`,
    verdict: { label: 'FROZEN', tone: 'good', summary },
    sections: present([section('What is fixed', setup)]),
    warnings,
    next: [
      'Commit the lock with the pack.',
      `Run the floors: \`floor run ${shellWord(file)} --out runs.jsonl\``,
    ],
  };
}
