import { InputError, listSome, type Warning } from '@floor/core';
import { type InputFile, isZip, readJson, readTable, readZip } from '@floor/io';
import {
  inspectArchive,
  isToolLog,
  type LogSource,
  readLogs,
  type ReadLogsOptions,
  type RunLog,
} from '@floor/lift';

const SURELY_TABLE = /\.(jsonl|ndjson|csv|tsv|parquet|xlsx)(\.gz)?$/i;
// What Floor and Inspect leave beside their logs, and what people do.
const COMPANION = /(\.lock\.json|\.(md|html|png|svg|pdf|log|ya?ml)|(^|[\\/])(logs|listing|eval-set)\.json)$/i;

function readArchive(file: InputFile): object | undefined {
  const entries = readZip(file);
  return inspectArchive([...entries.keys()], (name) =>
    readJson({ name: `${file.name}/${name}`, bytes: entries.get(name)!() }),
  );
}

function readDocument(file: InputFile): unknown {
  try {
    return isZip(file) ? readArchive(file) : SURELY_TABLE.test(file.name) ? undefined : readJson(file);
  } catch (error) {
    // What is not one JSON value may be a table, whose reader says what is wrong otherwise.
    if (error instanceof InputError && !isZip(file)) return undefined;
    throw error;
  }
}

async function readSource(file: InputFile, warnings: Warning[]): Promise<LogSource> {
  const document = { file: file.name, content: readDocument(file) };
  if (isToolLog(document)) return document;
  const table = await readTable(file);
  warnings.push(...table.warnings);
  return { file: file.name, content: table.rows, columns: table.columns };
}

const isSame = (a: InputFile, b: InputFile): boolean =>
  a.name.replace(/^\.\//, '') === b.name.replace(/^\.\//, '');

/** Reads run logs, tables and other tools' logs as one run log. */
export async function readRunLogs(
  files: readonly InputFile[],
  options: ReadLogsOptions = {},
): Promise<RunLog> {
  const warnings: Warning[] = [];
  const skip = (code: string, why: string, skipped: readonly InputFile[]): void => {
    if (skipped.length > 0)
      warnings.push({ code, message: `${why}: ${listSome(skipped.map(({ name }) => name))}.` });
  };
  const companions = files.every(({ name }) => COMPANION.test(name))
    ? []
    : files.filter(({ name }) => COMPANION.test(name));
  const repeated = files.filter((file, i) => files.findIndex((other) => isSame(file, other)) < i);
  skip('not_a_log', 'Not read, as not being logs', companions);
  skip('repeated_file', 'Given twice and read once', repeated);

  const sources: LogSource[] = [];
  for (const [i, file] of files.entries()) {
    if (companions.includes(file) || files.findIndex((other) => isSame(file, other)) < i) continue;
    sources.push(await readSource(file, warnings));
  }
  const log = readLogs(sources, options);
  return { ...log, warnings: [...warnings, ...log.warnings] };
}
