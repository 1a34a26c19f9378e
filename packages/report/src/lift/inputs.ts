import { sentences, withThousands } from '@floor/core';
import type { FigureCheck, RunLog } from '@floor/lift';
import { type Columns, details, note, pageSection, type Part, section, table } from '../blocks.js';
import { fixed } from '../format.js';
import type { Section } from '../report.js';
import { ALLOWS } from './verdict.js';

type Input = RunLog['inputs'][number];
export type Inputs = readonly (Omit<Input, 'columns'> & Partial<Input>)[];

const MOST_SHOWN = 8;
const ORDER: readonly FigureCheck['status'][] = ['differs', 'explained', 'agrees'];

const INPUT_COLUMNS: Columns<Inputs[number]> = {
  File: ({ file }) => file,
  'Read as': ({ tool, columns = [] }) => {
    const others = columns.filter(([role]) => role !== 'score').map(([role, column]) => `${role}: ${column}`);
    return others.length > 0 ? `${tool} (${others.join(', ')})` : tool;
  },
  Score: ({ scoredBy }) => scoredBy,
  Rows: ({ rows }) => rows,
};

/** How each file was read, and how the intervals were made. `more` is what is particular to the job. */
export function methodSection(inputs: Inputs, clustered: boolean, more: string): Part<Section> {
  const method = `Repeats are averaged within each task, and systems are paired by task. Passes and fails get the exact test over ${clustered ? 'clusters' : 'tasks'}. Graded scores get Student's, or a wider interval that ${ALLOWS}.`;
  return pageSection('Inputs and method', table(inputs, INPUT_COLUMNS, 3), note(method, more));
}

const CHECK_COLUMNS: Columns<FigureCheck> = {
  Solver: ({ solver }) => solver,
  Figure: ({ benchmark, metric }) => sentences(benchmark, metric),
  Check: ({ status }) => status,
  'The tool': ({ reported }) => fixed(reported),
  Floor: ({ imported }) => fixed(imported),
};

/** Each tool's own figure beside Floor's, with those that differ first. */
export function checksSection(all: RunLog['checks']): Part<Section> {
  const checks = ORDER.flatMap((status) => all.filter((check) => check.status === status));
  const [shown, rest] = [checks.slice(0, MOST_SHOWN), checks.slice(MOST_SHOWN)];
  const reasons = new Set(shown.map(({ status, reason }) => status === 'explained' && reason));
  const agreeing = rest.filter(({ status }) => status === 'agrees').length;
  return section(
    "Against the tools' own figures",
    table(shown, CHECK_COLUMNS, 3),
    ...[...reasons].map((reason) => note(reason)),
    rest.length > 0 && note(`Of ${withThousands(rest.length)} more, ${withThousands(agreeing)} agree.`),
    details('The other figures', table(rest, CHECK_COLUMNS, 3)),
  );
}
