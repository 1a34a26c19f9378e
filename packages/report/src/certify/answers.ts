import type { AnswersAudit } from '@floor/certify';
import { baseName, countOf, listSome, shellWord, withThousands } from '@floor/core';
import { fixed, percent } from '../format.js';
import type { Report } from '../report.js';
import { table } from '../table.js';
import { changeSections } from './changes.js';
import { rowNoun } from './cues.js';

/** An audit of free answers as a person reads it. @internal */
export function answersReport(result: AnswersAudit): Report {
  const {
    file,
    verdict,
    n,
    described,
    copies,
    conflicts,
    answerInQuestion,
    overlap,
    remembered,
    floors,
    warnings,
  } = result;
  const named = (ids: readonly string[]): string =>
    ids.length > 0 ? `${countOf(ids.length, 'row')}: ${rowNoun(result)} ${listSome(ids, 10)}` : 'none';
  const against = ({ ids, expected }: AnswersAudit['answerInQuestion']): string =>
    `${withThousands(ids.length)} of ${countOf(n, 'row')}, against ${fixed(expected, 1)} by chance`;
  const [best] = floors;
  const summary = [
    answerInQuestion.leaks && `The question holds its answer in ${against(answerInQuestion)}.`,
    remembered?.leaks && `The training split has the question and its answer in ${against(remembered)}.`,
    verdict === 'MEASURED' &&
      'No leak was found. That is no pass, since no classifier can be trained on free answers.',
    best && `The best trivial solver, ${best.name}, gets ${percent(best.score, 1)} right.`,
  ];
  const facts: [string, string][] = [
    ...described,
    ['answer in the question', named(answerInQuestion.ids)],
    ['copies', named(copies)],
    ['conflicting answers', named(conflicts.flat())],
    ['in the training split', overlap ? named(overlap.ids) : 'none was given'],
  ];
  const keyOf = (role: string): string => shellWord(described.find(([own]) => own === role)![1]);
  return {
    title: `Audit of ${baseName(file)}`,
    verdict: {
      label: verdict,
      tone: verdict === 'LEAKS' ? 'bad' : 'unsure',
      summary: summary.filter(Boolean).join(' '),
    },
    sections: [
      ...changeSections(result),
      { title: `${countOf(n, 'question')} with free answers`, blocks: [{ kind: 'facts', facts }] },
      {
        title: 'Trivial solvers',
        pageOnly: true,
        blocks: [
          table(
            ['Solver', 'Right'],
            floors.map(({ name, score }) => [name, percent(score, 1)]),
          ),
        ],
      },
    ],
    warnings,
    next: [
      verdict === 'LEAKS'
        ? 'Reword or drop those rows, and audit again.'
        : `Run the trivial solvers with your own scorer: \`floor run ${shellWord(file)} --input-key ${keyOf('question')} --target-key ${keyOf('answer')} --out runs.jsonl\``,
    ],
  };
}
