import { isRecord, type Row } from '@floor/core';
import { columnFromArray, type DataType, Table, tableFromIPC, tableToIPC, Type } from '@uwdata/flechette';
import { hasSignature } from '../bytes/ascii.js';
import { classNamesIn } from '../class-names.js';
import { damaged, refuseFormat } from '../faults.js';
import { cellsAt, type Edits, type InputFile, type ParsedTable } from '../file.js';
import { checkLimit } from '../limits.js';
import { areMediaFields, holdsMedia, mediaWarning } from '../media.js';
import { setKey } from '../record.js';
import { dayText, plainValue, timeText } from '../typed-values.js';
import { checkArrow, sizeOf } from './check.js';
import { checkHeaders } from './headers.js';

const EXACT = { useBigInt: true, useBigIntTimestamp: true };

const childrenOf = (type: DataType): { name: string; type: DataType }[] =>
  'children' in type ? type.children : [];

function isMedia(type: DataType): boolean {
  const children = childrenOf(type);
  return areMediaFields(children.map(({ name }) => name)) || children.some((child) => isMedia(child.type));
}

const BYTES: readonly number[] = [Type.Binary, Type.LargeBinary, Type.BinaryView, Type.FixedSizeBinary];
const holdsBytes = (type: DataType): boolean =>
  BYTES.includes(type.typeId) || childrenOf(type).some((child) => holdsBytes(child.type));

/** Times become text, and a list of small integers a list, where the decoder gives numbers and bytes. */
function shown(value: unknown, type: DataType): unknown {
  if (value === null) return null;
  if (type.typeId === Type.Timestamp)
    return timeText(value as bigint, 3 * type.unit, type.timezone ? 'Z' : '');
  if (type.typeId === Type.Date) return dayText(value as number);
  const children = childrenOf(type);
  if (type.typeId === Type.Struct && isRecord(value))
    return Object.fromEntries(children.map((child) => [child.name, shown(value[child.name], child.type)]));
  if (type.typeId === Type.Map) return Object.fromEntries(value as [string, unknown][]);
  if (children.length !== 1) return value;
  return Array.from(value as unknown[], (member) => shown(member, children[0]!.type));
}

function writeArrow(
  { name: file, bytes }: InputFile,
  positions: readonly number[],
  edits: Edits,
): Uint8Array {
  const table = tableFromIPC(bytes, { ...EXACT, useDecimalInt: true });
  checkArrow(file, table);
  const { schema, children } = table;
  const columns = schema.fields.map(({ name, type }, index) => {
    const read = (at: number): unknown => children[index]!.at(at);
    return columnFromArray(cellsAt(name, positions, edits, read), type);
  });
  const format = hasSignature(bytes, 'ARROW1') ? 'file' : 'stream';
  return tableToIPC(new Table(schema, columns), { format })!;
}

function readColumns(file: InputFile, skipMedia: boolean): ParsedTable {
  const { name, bytes } = file;
  checkHeaders(bytes);
  const table = tableFromIPC(bytes, EXACT);
  const { schema, children, numRows } = table;
  const isSkipped = ({ type }: { type: DataType }): boolean => skipMedia && isMedia(type);
  const wanted = children.filter((child) => !isSkipped(child));
  checkArrow(name, table, wanted);

  const rows: Row[] = Array.from({ length: numRows }, () => ({}));
  const columns: string[] = [];
  const media: string[] = [];
  let size = 0;
  for (const [index, { name: column, type }] of schema.fields.entries()) {
    const values = (): unknown[] => Array.from(children[index]!, (value) => shown(value, type));
    if (isSkipped({ type }) || (skipMedia && holdsBytes(type) && values().some(holdsMedia))) {
      media.push(column);
      continue;
    }
    checkLimit('unpackedBytes', (size += sizeOf(children[index]!)), name);
    columns.push(column);
    values().forEach((value, at) => setKey(rows[at]!, column, plainValue(value, { file: name, column })));
  }
  return {
    format: 'arrow',
    columns,
    rows,
    warnings: mediaWarning(name, media),
    classNames: classNamesIn(schema.metadata?.get('huggingface')),
    original: { pack: (positions, edits) => Promise.resolve(writeArrow(file, positions, edits)) },
  };
}

/** Reads an Arrow stream, as `save_to_disk` writes it, or an Arrow file. */
export function readArrow(file: InputFile, skipMedia: boolean): ParsedTable {
  try {
    // The decoder lays typed arrays over the bytes, so they must be aligned.
    return readColumns(file.bytes.byteOffset % 8 ? { ...file, bytes: file.bytes.slice() } : file, skipMedia);
  } catch (error) {
    if (!/codec/i.test(String(error))) throw damaged(file.name, 'Arrow file', error);
    refuseFormat(file.name, 'This Arrow file is compressed. Save it uncompressed, or as Parquet.');
  }
}
