import {
  applyWorksheet,
  type Benchmark,
  decisionSheet,
  idsOf,
  openSource,
  readAnswerSet,
  readingOptions,
} from '@floor/certify';
import { type GivenOptions, optionName, pickOptions, refuse } from '@floor/core';
import { analyseItems, type Item, itemsOptions, type ItemsResult, type ReadLogsOptions } from '@floor/lift';
import { itemsReport } from '@floor/report/lift';
import { loadBenchmark, type ReadingOptions } from '../certify/load-benchmark.js';
import { openBenchmark } from '../certify/open-benchmark.js';
import { commandLine } from '../command-line.js';
import { readSplit } from '../dataset/read-split.js';
import { type Environment, pathIn } from '../environment.js';
import { logFiles } from '../log-files.js';
import type { Outcome } from '../outcome.js';
import { inFolder } from '../output-folder.js';
import { readRunLogs } from '../read-logs.js';
import { readWorksheet, worksheetCsv } from '../repair/worksheet-file.js';

const SHEET_FILE = 'suspects.csv';

interface Options extends ReadLogsOptions, ReadingOptions, GivenOptions<typeof itemsOptions> {
  benchmark?: string;
  labelsFile?: string;
  split?: string;
  apply?: string;
  out?: string;
  force?: boolean;
}

type Version = ReturnType<typeof openSource>['valid'];

/** A source's rows, with the keys that they have in a later version of it. */
function itemsOf(source: Benchmark, { benchmark, origins }: Version): Item[] {
  const idAt = idsOf(source);
  const later = new Map(benchmark.rows.map((row) => [origins[row.position], row]));
  return source.rows.map((row): Item => {
    const now = later.get(row.position);
    const hasClasses = source.shape === 'labelled' && !row.asChoice;
    const options = hasClasses ? source.classes : (row.asChoice ?? row).texts;
    const { texts, answer } = now?.asChoice ?? now ?? row.asChoice ?? row;
    // A right text in a column of its own has traded places with a wrong one.
    const traded = hasClasses || texts[answer] === options[answer] ? -1 : options.indexOf(texts[answer]!);
    return {
      id: (source.mapping.idKey ?? source.ownIds) ? idAt(row.position) : undefined,
      position: row.position,
      question: row.question ?? (source.shape === 'labelled' ? row.texts.join('\n') : ''),
      options,
      key: traded < 0 ? answer : traded,
      dropped: !now,
    };
  });
}

/** A benchmark's rows under any decisions. A set of free answers has no `version` that could be mended. */
async function readItems(
  path: string,
  options: Options,
  environment: Environment,
): Promise<{ items: Item[]; version?: Version }> {
  const dataset = await openBenchmark(environment, path, options);
  const read = await readSplit(dataset.source, options);
  const mapping = pickOptions(readingOptions, options);
  const free = dataset.labels ? undefined : readAnswerSet(read, mapping);
  if (free) {
    const items = free.rows.map(({ id, position, question, answers }) => {
      return { id: free.idColumn ? id : undefined, position, question, options: answers.slice(0, 1), key: 0 };
    });
    return { items };
  }
  const { table, labels } = await loadBenchmark(dataset.source, dataset.labels, options, { read });
  const { source, valid } = openSource(table, mapping, labels);
  const sheet =
    options.apply === undefined ? undefined : await readWorksheet(await environment.read(options.apply));
  const decided = sheet ? applyWorksheet(valid, sheet).version : valid;
  return { items: itemsOf(source.benchmark, decided), version: valid };
}

function sheetOf(version: Version, { suspects, rescored }: ItemsResult): string {
  const settled = new Set([rescored?.rekeyed, rescored?.dropped].flat());
  const doubted = suspects.flatMap(({ id, item, solved, ran, votes, suggested }) => {
    if (!item || settled.has(id)) return [];
    const picked = suggested === null ? '' : `; ${Number(votes.toFixed(1))} picked ${suggested}`;
    const place = item.suggested === item.key ? null : item.suggested;
    const reason = `solved by ${Number(solved.toFixed(1))} of ${ran}${picked}`;
    return { position: item.position, reason, suggested: item.options[place ?? -1] };
  });
  return worksheetCsv(decisionSheet(version, doubted));
}

/** `floor items`: several systems' results in, and what they say of the items out. */
export async function runItems(
  paths: readonly string[],
  options: Options,
  environment: Environment,
): Promise<Outcome<ItemsResult>> {
  const { benchmark, out, apply, force, ...given } = options;
  const found = benchmark === undefined ? undefined : await readItems(benchmark, options, environment);
  if ((out ?? apply) !== undefined && !found?.version) {
    const message = found
      ? 'Its answers are free text, which no sheet can rekey. Mend them in the file itself.'
      : `A sheet of suspects needs their texts. Give ${optionName('benchmark')}.`;
    refuse('missing_flag', message, { file: benchmark, option: 'benchmark' });
  }
  if (out !== undefined)
    await environment.reserve?.({ names: [SHEET_FILE], recognise: () => Promise.resolve({}), force });
  const log = await readRunLogs(logFiles(environment, paths), { ...options, deriveFloors: false });
  const known = { benchmark: found?.items, reviewed: apply !== undefined };
  const result = analyseItems(log, { ...pickOptions(itemsOptions, options), ...known });
  const again = (more: object): string => commandLine(['items', ...paths], { ...given, ...more });
  if (out === undefined) {
    const sheetCommand = again({ benchmark: benchmark ?? 'FILE', out: 'out/items' });
    return { result, good: true, report: itemsReport(result, { sheetCommand }), files: [] };
  }

  const sheet = pathIn(out, SHEET_FILE);
  const { header, labelsFile, split } = options;
  const reading = { ...pickOptions(readingOptions, options), header, labelsFile, split };
  const mending = { ...reading, apply: sheet, out: pathIn(out, 'mended') };
  const repairCommand = commandLine(['repair', benchmark!], mending);
  const report = itemsReport(result, {
    sheet,
    repairCommand,
    rescoreCommand: again({ benchmark, apply: sheet }),
  });
  const files = inFolder(out, [{ name: SHEET_FILE, content: sheetOf(found!.version!, result) }]);
  return { result, good: true, report, files };
}
