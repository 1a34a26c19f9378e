import type { ColumnMetaData, FileMetaData, SchemaElement } from 'hyparquet';
import { parquetHeader } from 'hyparquet/src/column.js';
import { refuseFormat } from '../faults.js';
import type { InputFile } from '../file.js';
import { checkLimit } from '../limits.js';

function depthOf(schema: SchemaElement[]): number {
  const childrenLeft: number[] = [];
  let deepest = 0;
  for (const { num_children: children } of schema) {
    while (childrenLeft.at(-1) === 0) childrenLeft.pop();
    if (childrenLeft.length > 0) childrenLeft[childrenLeft.length - 1]!--;
    if (children) deepest = Math.max(deepest, childrenLeft.push(children));
  }
  return deepest;
}

/** The bytes of a column chunk once unpacked. Throws unless its pages add up to what the footer says. */
function unpackedSize(bytes: Uint8Array, chunk: ColumnMetaData): number {
  const start = Number(chunk.dictionary_page_offset || chunk.data_page_offset);
  const view = new DataView(bytes.buffer, bytes.byteOffset + start, Number(chunk.total_compressed_size));
  const reader = { view, offset: 0 };
  let size = 0;
  let values = 0;
  while (reader.offset < reader.view.byteLength - 1) {
    const page = parquetHeader(reader);
    const count = (page.data_page_header ?? page.data_page_header_v2)?.num_values ?? 0;
    const words = page.dictionary_page_header?.num_values ?? 0;
    const sizes = [page.compressed_page_size, page.uncompressed_page_size, count, words];
    const areCounts = sizes.every((number) => Number.isInteger(number) && number >= 0);
    if (!areCounts || words > 8 * page.uncompressed_page_size)
      throw new Error('a page has an impossible size');
    size += page.uncompressed_page_size;
    values += count;
    reader.offset += page.compressed_page_size;
  }
  if (values !== Number(chunk.num_values)) throw new Error('a column has not as many values as it states');
  return size;
}

export function checkSchema(name: string, { num_rows: rows, schema }: FileMetaData): void {
  checkLimit('rows', Number(rows), name);
  checkLimit('columns', schema[0]?.num_children ?? 0, name);
  checkLimit('nesting', depthOf(schema), name);
}

/**
 * Checks what a file states about itself against the limits and its pages, before any page is unpacked.
 * Gives the unpacked size of each column that is to be read.
 */
export function checkParquet(
  { name, bytes }: InputFile,
  { num_rows: rows, row_groups: groups, schema }: FileMetaData,
  unread: readonly string[] = [],
): Map<string, number> {
  if (groups.reduce((sum, group) => sum + group.num_rows, 0n) !== rows)
    throw new Error('its row counts disagree');

  const leaves = schema.slice(1).filter((element) => !element.num_children).length;
  const sizes = new Map<string, number>();
  let values = 0;
  for (const group of groups.filter((each) => each.num_rows !== 0n)) {
    if (group.num_rows < 0n || group.columns.length !== leaves) throw new Error('a row group is incomplete');
    for (const { meta_data: chunk } of group.columns) {
      if (!chunk || chunk.num_values < group.num_rows) throw new Error('a column is incomplete');
      const column = chunk.path_in_schema[0]!;
      if (unread.includes(column)) continue;
      // hyparquet would drop the field in silence.
      if (chunk.path_in_schema.includes('__proto__', 1))
        refuseFormat(
          name,
          'A nested field named "__proto__" cannot be read from Parquet. Export the file as JSON Lines.',
        );
      checkLimit('values', (values += Number(chunk.num_values)), name);
      sizes.set(column, (sizes.get(column) ?? 0) + unpackedSize(bytes, chunk));
    }
  }
  return sizes;
}
