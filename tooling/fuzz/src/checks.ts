import { type InputFile, readTable, writePythonJson, writeRows } from '@floor/io';
import type { Outcome } from '@floor/pipeline';

/** Reads a table and writes it back both ways. Some files from stdin are read as having no header. */
export async function readAndWrite(file: InputFile): Promise<void> {
  const table = await readTable(file, { header: file.name !== 'stdin' || file.bytes.length % 2 === 0 });
  const positions = table.rows.map((_, position) => position);
  writeRows(table, positions);
  writePythonJson(table, positions);
}

/** Throws unless a job's result can be printed as strict JSON. */
export function checkResult({ result }: Outcome): void {
  JSON.stringify(result, (key, value: unknown) => {
    if (typeof value === 'number' && !Number.isFinite(value))
      throw new Error(`The result has ${value} at "${key}".`);
    return value;
  });
}
