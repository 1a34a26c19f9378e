import { InputError, quote, unlessRefused, type Warning } from '@floor/core';
import { skipSpace } from './bytes/ascii.js';
import { unpack } from './bytes/gzip.js';
import { isArrow, isParquet, isZip } from './bytes/signatures.js';
import { decode, type TextFile, toUtf8 } from './bytes/text.js';
import { readDelimited } from './delimited/read.js';
import { emptyFile, refuseFormat } from './faults.js';
import { type FileTable, type InputFile, originals, type ParsedTable, type ReadOptions } from './file.js';
import { readJsonTable } from './json/table.js';

type Settings = Required<Omit<ReadOptions, 'rootKey'>> & ReadOptions;

const SURELY_JSON = /^(?:\{\s*(?:["'}]|$)|\[\s*(?:[[{"'\]]|$))/;
const TOTAL = /^(?:(?:grand )?totals?|average|mean):?$/i;
const MARKUP = /^<(?:!doctype|html|\?xml)/i;

function readTextTable(file: TextFile, options: Settings): ParsedTable {
  const { name, bytes } = file;
  const start = skipSpace(bytes);
  if (start === bytes.length) throw emptyFile(name);
  const opening = decode(bytes, start, start + 1000);
  if (MARKUP.test(opening))
    refuseFormat(
      name,
      'This is a web page or XML, not a table. If you downloaded it, fetch the raw file instead.',
    );
  if (SURELY_JSON.test(opening)) return readJsonTable(file, options.rootKey);
  if (!/^[[{]/.test(opening) && !/\.(jsonl?|ndjson)(\.gz|\.zst)?$/i.test(name))
    return readDelimited(file, options.header);

  // A title such as "[Draft]" starts like JSON, and CSV is sometimes named .json. Both must prove to be tables.
  try {
    return readJsonTable(file, options.rootKey);
  } catch (jsonError) {
    if (!(jsonError instanceof InputError) || jsonError.code === 'limit_exceeded') throw jsonError;
    if (/\.[ct]sv(\.gz|\.zst)?$/i.test(name)) return readDelimited(file, options.header);
    const table = unlessRefused(() => readDelimited(file, options.header));
    if (table?.rows.length && table.columns.length > 1 && !/[[{"]/.test(table.columns.join())) return table;
    throw jsonError;
  }
}

async function readContent(file: InputFile, options: Settings): Promise<ParsedTable> {
  // These readers are large, so each loads only for a file that needs it.
  if (isParquet(file)) return (await import('./parquet/read.js')).readParquet(file, options.skipMedia);
  if (isArrow(file)) return (await import('./arrow/read.js')).readArrow(file, options.skipMedia);
  if (isZip(file)) return (await import('./xlsx/read.js')).readXlsx(file, options);
  const text = toUtf8(file);
  const reading = readTextTable(text, options);
  return { ...reading, warnings: [...text.warnings, ...reading.warnings] };
}

/** Spreadsheets often end in a row of sums. It is kept, since it may be a real row. */
function totalRowWarning(file: string, { format, columns, rows }: ParsedTable): Warning[] {
  const cell = rows.at(-1)?.[columns[0] ?? ''];
  if (!['csv', 'tsv', 'xlsx'].includes(format) || typeof cell !== 'string' || !TOTAL.test(cell)) return [];
  const message = `The last row of ${file} starts with ${quote(cell)}, and was read like any other. Remove it if it only sums up.`;
  return [{ code: 'total_row', message }];
}

/**
 * Reads CSV, TSV, JSON, JSON Lines, Parquet, Arrow or xlsx, plain or packed with gzip or zstd. The content decides the format.
 * Throws an `InputError` that names the line and the cause if the file cannot be read as it was meant.
 *
 * @example
 * (await readTable({ name: 'a.csv', bytes: new TextEncoder().encode('id;text\n7;up') })).rows; // [{ id: '7', text: 'up' }]
 */
export async function readTable(file: InputFile, options: ReadOptions = {}): Promise<FileTable> {
  const { header = true, skipMedia = false, everySheet = false, rootKey } = options;
  const reading = await readContent(unpack(file), { header, skipMedia, everySheet, rootKey });
  const { format, columns, rows, classNames, original, sheets } = reading;
  const warnings = [...reading.warnings, ...totalRowWarning(file.name, reading)];
  if (original) originals.set(rows, original);
  const optional = { ...(classNames && { classNames }), ...(sheets && { sheets }) };
  return { file: file.name, format, columns, rows, warnings, ...optional };
}
