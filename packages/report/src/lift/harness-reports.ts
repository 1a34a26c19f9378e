import { countOf, withThousands } from '@floor/core';
import type { FreezeResult, RunResult } from '@floor/lift';
import { fixed } from '../format.js';
import type { Report } from '../report.js';
import { table } from '../table.js';

/** A path as one word of a shell command. */
const word = (path: string): string =>
  /^[\w./@:+-]+$/.test(path) ? path : `'${path.replaceAll("'", `'\\''`)}'`;

function nextAfterRun({ pack, out, wave, solvers }: RunResult, errors: number): string[] {
  if (wave !== null) {
    const later = `Capture another wave into the same file, then: floor drift ${word(out)}`;
    return errors > 0 ? ['Run the same command again to make the missing draws.'] : [later];
  }
  const floors = solvers.filter(({ name }) => name.startsWith('floor:')).length;
  return [
    errors > 0 && 'Run the same command with --retry-errors to try the failed rows again.',
    floors === solvers.length && 'Run a candidate into the same log, with --command or --endpoint.',
    floors === 0 && 'If the log has no floors yet, run the same command with no candidate.',
    `See the lift: floor lift ${word(out)}${pack.frozen ? ` --pack ${word(pack.file)}` : ''}`,
  ].filter((step) => step !== false);
}

/** What a run left in its log. */
export function runReport(result: RunResult): Report {
  const { pack, out, wave, solvers } = result;
  const total = (key: 'planned' | 'resumed' | 'errors'): number =>
    solvers.reduce((sum, solver) => sum + solver[key], 0);
  const [planned, resumed, errors] = [total('planned'), total('resumed'), total('errors')];
  const what =
    wave === null ? `${countOf(planned, 'row')} scored` : `${countOf(planned, 'draw')} of wave ${wave}`;
  const earlier = resumed > 0 ? ` It already had ${countOf(resumed, 'row')}.` : '';
  const rows = solvers.map((solver) => [
    solver.name,
    withThousands(solver.planned),
    withThousands(solver.errors),
    ...(wave === null ? [fixed(solver.score)] : []),
  ]);
  return {
    title: `Run of ${pack.file}`,
    verdict: {
      label: errors > 0 ? 'INCOMPLETE' : 'DONE',
      tone: errors > 0 ? 'bad' : 'good',
      summary: `${out} has ${withThousands(planned - errors)} of ${what}.${earlier}`,
    },
    sections: [
      {
        title: `${countOf(pack.tasks, 'task')}, ${pack.frozen ? 'frozen' : 'not frozen'}`,
        blocks: [
          table(wave === null ? ['Solver', 'Rows', 'Errors', 'Score'] : ['Engine', 'Draws', 'Errors'], rows),
        ],
      },
    ],
    warnings: result.warnings,
    next: nextAfterRun(result, errors),
  };
}

/** What a lock fixes. */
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
    next: ['Commit the lock with the pack.', `Run the floors: floor run ${word(file)} --out runs.jsonl`],
  };
}
