import { readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import type { JobControls } from '@floor/core';
import type { InputFile } from '@floor/io';
import type { Outcome, OutputFile } from '@floor/pipeline';
import { runAudit } from '@floor/pipeline/certify';
import { runDrift } from '@floor/pipeline/drift';
import { runJudge } from '@floor/pipeline/judge';
import { runLift } from '@floor/pipeline/lift';
import type { Report, Section } from '@floor/report';
import type { Action } from '../command.js';

// The build copies the repository's examples beside the bundle.
const EXAMPLES = fileURLToPath(new URL('examples', import.meta.url));

interface Stop {
  command: string;
  question: string;
  file: string;
  flags?: string;
  run: (file: InputFile, controls: JobControls) => Promise<Outcome>;
}

const TOUR: readonly Stop[] = [
  {
    command: 'audit',
    question: 'Is the benchmark sound?',
    file: 'certify/quiz.csv',
    run: (source, controls) => runAudit({ source }, {}, controls),
  },
  {
    command: 'lift',
    question: 'Did the system beat nothing?',
    file: 'lift/support-agent.runs.jsonl',
    run: (file, controls) => runLift([file], {}, controls),
  },
  {
    command: 'judge',
    question: "What is a judge's score worth?",
    file: 'judge/judgments.csv',
    flags: '--scale 1-5',
    run: (file, controls) => runJudge([file], { scale: '1-5' }, controls),
  },
  {
    command: 'drift',
    question: 'Did the answers change?',
    file: 'drift/answers.jsonl',
    run: (file, controls) => runDrift([file], {}, controls),
  },
];

/** The verdict and its command. A page can also unfold the evidence. */
function sectionOf({ command, question, file, flags = '' }: Stop, { verdict, sections }: Report): Section {
  return {
    title: question,
    blocks: [
      { kind: 'text', text: `${verdict.label}: ${verdict.summary}` },
      { kind: 'command', text: `floor ${command} examples/${file} ${flags}`.trim() },
      ...sections.map(({ title, blocks }) => ({ kind: 'details' as const, summary: title, blocks })),
    ],
  };
}

function copiesIn(folder: string): OutputFile[] {
  return readdirSync(EXAMPLES, { recursive: true, encoding: 'utf8' })
    .filter((path) => statSync(join(EXAMPLES, path)).isFile() && !path.endsWith('README.md'))
    .sort()
    .map((path) => ({ name: join(folder, 'examples', path), content: readFileSync(join(EXAMPLES, path)) }));
}

export const action: Action<{ out?: string }> = async (_args, { out }, session) => {
  const results: Record<string, object> = {};
  const sections: Section[] = [];
  for (const stop of TOUR) {
    const file = { name: `examples/${stop.file}`, bytes: readFileSync(join(EXAMPLES, stop.file)) };
    const { result, report } = await stop.run(file, session.controls);
    results[stop.command] = result;
    sections.push(sectionOf(stop, report));
  }
  const report: Report = {
    title: 'How much of a score was free?',
    verdict: { label: 'DEMO', tone: 'good', summary: 'Four jobs, run just now on synthetic examples.' },
    sections,
    warnings: [],
    next: [
      out === undefined
        ? 'Copy the examples here with `floor demo --out .`, then run a command above for its evidence.'
        : `Run a command above from the folder ${out} for its evidence.`,
      'For a file of your own, start with `floor audit --help`, or the help of another command.',
    ],
  };
  const result = { format: 'floor-demo/1', ...results, warnings: [] };
  return session.finish({ result, good: true, report, files: [] }, out === undefined ? [] : copiesIn(out));
};
