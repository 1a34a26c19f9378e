import type { AnswersAudit } from '@floor/certify';
import { baseName, countOf, listSome, present, sentences, shellWord, withThousands } from '@floor/core';
import { facts, pageSection, section, table } from '../blocks.js';
import { fixed, percent } from '../format.js';
import type { Report } from '../report.js';
import { changeSections } from './changes.js';
import { rowNoun } from './cues.js';

/** An audit of free answers as a person reads it. @internal */
export function answersReport(result: AnswersAudit): Report {
  const { file, verdict, n, described, answerInQuestion, overlap, remembered, floors } = result;
  const named = (ids: readonly string[]): string =>
    ids.length > 0 ? `${countOf(ids.length, 'row')}: ${rowNoun(result)} ${listSome(ids, 10)}` : 'none';
  const against = ({ ids, expected }: AnswersAudit['answerInQuestion']): string =>
    `${withThousands(ids.length)} of ${countOf(n, 'row')}, against ${fixed(expected, 1)} by chance`;
  const [best] = floors;
  const summary = sentences(
    answerInQuestion.leaks && `The question holds its answer in ${against(answerInQuestion)}.`,
    remembered?.leaks && `The training split has the question and its answer in ${against(remembered)}.`,
    verdict === 'MEASURED' &&
      'No leak was found. That is no pass, since no classifier can be trained on free answers.',
    best && `The best trivial solver, ${best.name}, gets ${percent(best.score, 1)} right.`,
  );
  const found = facts(
    ...described,
    ['answer in the question', named(answerInQuestion.ids)],
    ['copies', named(result.copies)],
    ['conflicting answers', named(result.conflicts.flat())],
    ['in the training split', overlap ? named(overlap.ids) : 'none was given'],
  );
  const solvers = table(floors, { Solver: ({ name }) => name, Right: ({ score }) => percent(score, 1) });
  const keyOf = (role: string): string => shellWord(described.find(([own]) => own === role)![1]);
  return {
    title: `Audit of ${baseName(file)}`,
    verdict: { label: verdict, tone: verdict === 'LEAKS' ? 'bad' : 'unsure', summary },
    sections: present([
      ...changeSections(result),
      section(`${countOf(n, 'question')} with free answers`, found),
      pageSection('Trivial solvers', solvers),
    ]),
    warnings: result.warnings,
    next: [
      verdict === 'LEAKS'
        ? 'Reword or drop those rows, and audit again.'
        : `Run the trivial solvers with your own scorer: \`floor run ${shellWord(file)} --input-key ${keyOf('question')} --target-key ${keyOf('answer')} --out runs.jsonl\``,
    ],
  };
}
