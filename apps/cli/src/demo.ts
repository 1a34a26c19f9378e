import { readdirSync, readFileSync, statSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { sha256 } from '@floor/core';
import {
  defineJob,
  folderOptions,
  inFolder,
  loadJob,
  type Environment,
  type Outcome,
  type OutputFile,
  commandLine,
} from '@floor/pipeline';
import type { Report, Section } from '@floor/report';

// The build copies the repository's examples beside the bundle.
const EXAMPLES = fileURLToPath(new URL('examples', import.meta.url));

type Step = [command: string, question: string, file: string, options?: Record<string, string>];

const TOUR: readonly Step[] = [
  ['audit', 'Is the benchmark sound?', 'examples/certify/quiz.csv'],
  ['lift', 'Did the system beat nothing?', 'examples/lift/support-agent.runs.jsonl'],
  ['judge', "What is a judge's score worth?", 'examples/judge/judgments.csv', { scale: '1-5' }],
  ['drift', 'Did the answers change?', 'examples/drift/answers.jsonl'],
];

/** The examples that come with the CLI, whatever folder it is run in. */
const withExamples = (environment: Environment): Environment => ({
  ...environment,
  read: async (name) => ({ name, bytes: await readFile(join(EXAMPLES, '..', name)) }),
  list: (path) => [path],
  exists: () => false,
  isFolder: () => false,
});

/** The verdict and its command. A page can also unfold the evidence. */
function sectionOf([command, question, file, options]: Step, { verdict, sections }: Report): Section {
  return {
    title: question,
    blocks: [
      { kind: 'text', text: `${verdict.label}: ${verdict.summary}` },
      { kind: 'command', text: commandLine([command, file], options) },
      ...sections.map(({ title, blocks }) => ({ kind: 'details' as const, summary: title, blocks })),
    ],
  };
}

function examples(): OutputFile[] {
  return readdirSync(EXAMPLES, { recursive: true, encoding: 'utf8' })
    .filter((path) => statSync(join(EXAMPLES, path)).isFile() && !path.endsWith('README.md'))
    .sort()
    .map((path) => ({
      name: `examples/${path.replaceAll('\\', '/')}`,
      content: readFileSync(join(EXAMPLES, path)),
    }));
}

async function tour(
  { out, force }: { out?: string; force?: boolean },
  environment: Environment,
): Promise<Outcome> {
  const copies = out === undefined ? [] : examples();
  if (out !== undefined) {
    const hashes = Object.fromEntries(copies.map(({ name, content }) => [name, sha256(content)]));
    const recognise = (): Promise<typeof hashes> => Promise.resolve(hashes);
    await environment.reserve?.({ names: Object.keys(hashes), recognise, force });
  }
  const results: Record<string, object> = {};
  const sections: Section[] = [];
  for (const step of TOUR) {
    const [command, , file, options = {}] = step;
    const { result, report } = await (await loadJob(command)).run([file], options, withExamples(environment));
    results[command] = result;
    sections.push(sectionOf(step, report));
  }
  const report: Report = {
    title: 'How much of a score was free?',
    verdict: { label: 'DEMO', tone: 'good', summary: 'Four jobs, run just now on synthetic examples.' },
    sections,
    warnings: [],
    next: [
      out === undefined
        ? 'To run a command above for its evidence, copy the examples here: `floor demo --out .`'
        : `Run a command above from the folder ${out} for its evidence.`,
    ],
  };
  const result = { format: 'floor-demo/1', ...results, warnings: [] };
  return { result, good: true, report, files: inFolder(out ?? '', copies) };
}

export const demo = defineJob({
  name: 'demo',
  summary: 'Show audit, lift, judge and drift on built-in, synthetic examples',
  options: folderOptions('copy the example files to a folder named examples in this one'),
  examples: ['floor demo', 'floor demo --out out --html out/demo.html'],
  run: (_paths, options, environment) => tour(options, environment),
});
