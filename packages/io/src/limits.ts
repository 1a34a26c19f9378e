import { type Fault, InputError, withThousands } from '@floor/core';

/** The most that Floor reads. Input past a limit is refused, with the code `limit_exceeded`. @internal */
export const LIMITS = {
  /** Bytes of a file. A JavaScript string cannot be much longer. */
  fileBytes: 500_000_000,
  /** Bytes of a Parquet or Arrow file, with the pictures and sounds that are not read. Node reads no larger file at once. */
  columnarBytes: 2_000_000_000,
  /** Bytes, once unpacked, of a gzip file, a zip entry, a workbook, or the columns read from Parquet or Arrow. */
  unpackedBytes: 500_000_000,
  /** Rows of a table. */
  rows: 5_000_000,
  /** Columns of a table. */
  columns: 20_000,
  /** Values in a file: cells, and the members of lists and objects. */
  values: 100_000_000,
  /** Bytes of one text in a table. */
  textBytes: 10_000_000,
  /** Levels of lists and objects inside each other. */
  nesting: 100,
} as const;

type Limit = keyof typeof LIMITS;

const megabytes = (bytes: number): string => `${withThousands(bytes / 1e6)} MB`;
const SPLIT = 'Split the file, or leave out what Floor does not need.';

const MESSAGES: Record<Limit, (most: number) => string> = {
  fileBytes: (most) => `The file is over the file size limit of ${megabytes(most)}. ${SPLIT}`,
  columnarBytes: (most) =>
    `The file is over the size limit of ${megabytes(most)} for Parquet and Arrow. ${SPLIT}`,
  unpackedBytes: (most) => `The content is over the unpacked size limit of ${megabytes(most)}. ${SPLIT}`,
  rows: (most) => `The file is over the limit of ${withThousands(most)} rows. ${SPLIT}`,
  columns: (most) => `The file is over the limit of ${withThousands(most)} columns.`,
  values: (most) => `The file is over the limit of ${withThousands(most)} values. ${SPLIT}`,
  textBytes: (most) => `A text is over the text length limit of ${megabytes(most)}.`,
  nesting: (most) => `Lists and objects go deeper than the nesting limit of ${most} levels.`,
};

type Place = Pick<Fault, 'file' | 'line' | 'row' | 'column'>;

export function limitFault(limit: Limit, place: Place): Fault {
  return { code: 'limit_exceeded', message: MESSAGES[limit](LIMITS[limit]), ...place };
}

export const pastLimit = (limit: Limit, place: Place): InputError => new InputError(limitFault(limit, place));

export function checkLimit(limit: Limit, amount: number, file: string): void {
  if (amount > LIMITS[limit]) throw pastLimit(limit, { file });
}
