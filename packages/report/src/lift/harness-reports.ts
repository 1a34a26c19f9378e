import { countOf, optionName, shellWord, withThousands } from '@floor/core';
import type { FreezeResult, RunResult } from '@floor/lift';
import { fixed } from '../format.js';
import type { Report } from '../report.js';
import { table } from '../table.js';

function nextAfterRun({ pack, out, wave, solvers }: RunResult, errors: number): string[] {
  if (wave !== null) {
    const later = `Capture another wave into the same file, then: \`floor drift ${shellWord(out)}\``;
    return errors > 0
      ? [`Run it again with ${optionName('wave', wave)} to make the missing draws.`]
      : [later];
  }
  const floors = solvers.filter(({ name }) => name.startsWith('floor:')).length;
  return [
    errors > 0 && `Run the same command with ${optionName('retryErrors')} to try the failed rows again.`,
    floors === solvers.length &&
      `Run a candidate into the same log, with ${optionName('command')} or ${optionName('endpoint')}.`,
    floors === 0 && 'If the log has no floors yet, run the same command with no candidate.',
    `See the lift: \`floor lift ${shellWord(out)}${pack.frozen ? ` --pack ${shellWord(pack.file)}` : ''}\``,
  ].filter((step) => step !== false);
}

const APART = { cutOff: 'Cut off', filtered: 'Filtered', unreadable: 'Unreadable' };

/** What a run left in its log. @internal */
export function runReport(result: RunResult): Report {
  const { pack, out, wave, solvers } = result;
  const total = (key: 'planned' | 'resumed' | 'errors' | keyof typeof APART): number =>
    solvers.reduce((sum, solver) => sum + (solver[key] ?? 0), 0);
  const [planned, resumed, errors] = [total('planned'), total('resumed'), total('errors')];
  const unscored = errors + total('cutOff') + total('filtered');
  const apart = (['cutOff', 'filtered', 'unreadable'] as const).filter((key) => total(key) > 0);
  const what =
    wave === null ? `${countOf(planned, 'row')} scored` : `${countOf(planned, 'draw')} of wave ${wave}`;
  const earlier = resumed > 0 ? ` It already had ${countOf(resumed, 'row')}.` : '';
  const rows = solvers.map((solver) => [
    solver.name,
    withThousands(solver.planned),
    withThousands(solver.errors),
    ...(wave === null ? [...apart.map((key) => withThousands(solver[key] ?? 0)), fixed(solver.score)] : []),
  ]);
  return {
    title: `Run of ${pack.file}`,
    verdict: {
      label: unscored > 0 ? 'INCOMPLETE' : 'DONE',
      tone: unscored > 0 ? 'bad' : 'good',
      summary: `${out} has ${withThousands(planned - unscored)} of ${what}.${earlier}`,
    },
    sections: [
      {
        title: `${countOf(pack.tasks, 'task')}, ${pack.frozen ? 'frozen' : 'not frozen'}`,
        blocks: [
          table(
            wave === null
              ? ['Solver', 'Rows', 'Errors', ...apart.map((key) => APART[key]), 'Score']
              : ['Engine', 'Draws', 'Errors'],
            rows,
          ),
        ],
      },
    ],
    warnings: result.warnings,
    next: nextAfterRun(result, errors),
  };
}

/** What a lock fixes. @internal */
export function freezeReport({ file, lockFile, lock, warnings }: FreezeResult): Report {
  const named = lock.solvers.map(({ name, repeats }) => `${repeats} for ${name}`);
  const facts: [string, string][] = [
    ['SHA-256', lock.pack],
    ['Template', JSON.stringify(lock.setup.template)],
    ['Scorer', lock.setup.scorerCommand ?? lock.setup.scorer],
    ['Repeats', [...named, `${lock.repeats} for every ${named.length > 0 ? 'other ' : ''}solver`].join(', ')],
    ['Frozen at', lock.frozenAt],
  ];
  return {
    title: `Freeze of ${file}`,
    verdict: {
      label: 'FROZEN',
      tone: 'good',
      summary: `${lockFile} fixes ${countOf(lock.taskIds.length, 'task')}.`,
    },
    sections: [{ title: 'What is fixed', blocks: [{ kind: 'facts', facts }] }],
    warnings,
    next: [
      'Commit the lock with the pack.',
      `Run the floors: \`floor run ${shellWord(file)} --out runs.jsonl\``,
    ],
  };
}
