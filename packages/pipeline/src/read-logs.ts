import {
  baseName,
  findColumn,
  InputError,
  listSome,
  pickOptions,
  type Row,
  type Warning,
  warningsFrom,
} from '@floor/core';
import { type FileTable, type InputFile, isZip, readJson, readTable, readZip } from '@floor/io';
import {
  inspectArchive,
  LogImporter,
  logOptions,
  type LogSource,
  type ReadLogsOptions,
  type RunLog,
} from '@floor/lift';
import { type LogFile, opened } from './log-files.js';

const SURELY_TABLE = /\.(jsonl|ndjson|csv|tsv|parquet|xlsx)(\.gz)?$/i;
// What Floor and Inspect leave beside their logs, and what people do.
const NO_LOG =
  /(\.lock\.json|\.(md|html|png|svg|pdf|log|ya?ml|toml|ini|cfg|sh|py|pyc|[cm]?[jt]s|ipynb|patch|diff|cast)|(^|[\\/])(logs|listing|eval-set)\.json)$/i;
/** These show whose folder it is, and so which of the files around them are no logs. */
const READ_FIRST = /^(results?|run_spec|run_metadata)\.json$/;
const PIECE_BYTES = 1 << 23;
const NEWLINE = 10;

function readDocument(file: InputFile, withText: boolean): unknown {
  if (isZip(file)) {
    const entries = readZip(file);
    const readEntry = (name: string): unknown =>
      readJson({ name: `${file.name}/${name}`, bytes: entries.get(name)!() });
    return inspectArchive([...entries.keys()], readEntry, { withText });
  }
  try {
    return SURELY_TABLE.test(file.name) ? undefined : readJson(file);
  } catch (error) {
    // What is not one JSON value may be a table, whose reader says what is wrong otherwise.
    if (error instanceof InputError) return undefined;
    throw error;
  }
}

/** A file parsed as a tool's log, or else as a table. */
async function readSource(
  importer: LogImporter,
  file: InputFile,
): Promise<LogSource & { table?: FileTable }> {
  const document = { file: file.name, content: readDocument(file, importer.withText) };
  if (importer.formatOf(document)) return document;
  const table = await readTable(file, { everySheet: true });
  return { file: file.name, content: table.rows, columns: table.columns, table };
}

/** A samples file of lm-evaluation-harness can be most of a gigabyte, of which little is kept, so it is parsed in pieces. */
async function addInPieces(importer: LogImporter, { name, bytes }: InputFile): Promise<boolean> {
  const isLargeSamples = bytes.length > PIECE_BYTES && /^samples_.*\.jsonl$/.test(baseName(name));
  if (!isLargeSamples || bytes.subarray(0, 100).includes(0)) return false;
  for (let start = 0, end; start < bytes.length; start = end) {
    end = bytes.indexOf(NEWLINE, start + PIECE_BYTES) + 1 || bytes.length;
    if (bytes.length - end < 1000) end = bytes.length;
    try {
      const source = await readSource(importer, { name, bytes: bytes.subarray(start, end) });
      if (start === 0 && !(importer.formatOf(source) && source.columns?.includes('doc_id'))) return false;
      importer.add(source);
    } catch (error) {
      // The whole file has the same fault, with its true line.
      if (error instanceof InputError) new LogImporter().add(await readSource(importer, { name, bytes }));
      throw error;
    }
  }
  return true;
}

/** Files that tell whose folder it is come first, from the top down, and those that may be no logs last. */
function turnOf({ name }: LogFile): number {
  if (READ_FIRST.test(baseName(name))) return name.split(/[\\/]/).length;
  return Number.MAX_SAFE_INTEGER - (NO_LOG.test(name) ? 0 : 1);
}

/** A table, or those of a workbook's sheets that hold results: they name tasks, or have the largest sheet's columns. */
function sheetsOf(table: FileTable, importer: LogImporter): { tables: FileTable[]; notes: string[] } {
  const sheets = [...(table.sheets?.values() ?? [table])];
  const largest = sheets.reduce((a, b) =>
    b.rows.length * b.columns.length > a.rows.length * a.columns.length ? b : a,
  );
  const holdsResults = (sheet: FileTable): boolean =>
    sheet.rows.length > 0 &&
    (importer.isOfResults(sheet) ||
      (!sheets.some((each) => importer.isOfResults(each)) &&
        largest.columns.every((column) => findColumn(sheet, column))));
  const tables = sheets.filter((sheet) => sheets.length === 1 || holdsResults(sheet));
  return { tables, notes: sheets.filter((sheet) => !tables.includes(sheet)).map(({ file }) => file) };
}

/** Adds files to an importer one at a time, and says which were left out. `rowsOf` gives those of a table that is no tool's. */
export async function addFiles(
  importer: LogImporter,
  files: readonly LogFile[],
  rowsOf = (table: FileTable): readonly Row[] => table.rows,
): Promise<Warning[]> {
  const warnings: Warning[] = [];
  const skipped: string[] = [];
  const repeated: string[] = [];
  const seen = new Set<string>();

  for (const file of files.toSorted((a, b) => turnOf(a) - turnOf(b))) {
    const path = file.name.replace(/^\.\//, '');
    const isSideFile = importer.size > 0 && (NO_LOG.test(path) || importer.isSideFile(path));
    if (importer.size > 0 && seen.has(path)) repeated.push(file.name);
    else if (isSideFile) skipped.push(file.name);
    else {
      const input = await opened(file);
      const source = (await addInPieces(importer, input)) ? undefined : await readSource(importer, input);
      const folder = 'folder' in file ? file.folder : undefined;
      if (source?.table && !importer.formatOf(source)) {
        const { tables, notes } = sheetsOf(source.table, importer);
        skipped.push(...notes);
        for (const table of tables.length > 0 ? tables : [source.table]) {
          warnings.push(...table.warnings.filter(({ code }) => code !== 'total_row'));
          const place = tables.length > 1 ? { file: table.file, workbook: file.name } : { file: file.name };
          importer.add({ ...place, content: rowsOf(table), columns: table.columns, folder });
        }
      } else if (source) {
        warnings.push(...(source.table?.warnings ?? []));
        importer.add({ ...source, folder });
      }
    }
    seen.add(path);
  }
  const passedOver = warningsFrom({
    not_a_log: skipped.length && `Passed over, since they are not logs: ${listSome(skipped)}.`,
    repeated_file: repeated.length && `Given twice and read once: ${listSome(repeated)}.`,
  });
  return [...passedOver, ...warnings];
}

/** Reads run logs, tables and other tools' logs as one run log. */
export async function readRunLogs(files: readonly LogFile[], options: ReadLogsOptions = {}): Promise<RunLog> {
  const importer = new LogImporter(pickOptions(logOptions, options));
  const warnings = await addFiles(importer, files);
  const log = importer.runLog();
  return { ...log, warnings: [...warnings, ...log.warnings] };
}
