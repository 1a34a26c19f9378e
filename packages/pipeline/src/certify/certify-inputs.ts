import {
  type Benchmark,
  type CertificateInput,
  certify,
  certifyOptions,
  type ReplayOptions,
} from '@floor/certify';
import {
  baseName,
  checkOptions,
  type JobControls,
  optionName,
  pickOptions,
  refuse,
  sha256,
  type Table,
} from '@floor/core';
import { type FileTable, type InputFile, readTable } from '@floor/io';
import type { ResultRow } from '@floor/results';
import type { SplitFile } from '../dataset/index.js';
import type { Vectors } from '../vectors/vectors.js';
import { loadBenchmark, type Loaded } from './load-benchmark.js';
import { loadTraining } from './training.js';

/** A file, with its hash if the caller has already worked that out. */
type Input = SplitFile & { sha256?: string };

export interface CertifyFiles {
  source: Input;
  /** Rows of the source, to certify as they are. */
  subset?: Input | undefined;
  labels?: Input | undefined;
  readerScores?: readonly Input[] | undefined;
  scores?: readonly Input[] | undefined;
  train?: readonly Input[] | undefined;
  vectors?: Vectors | undefined;
}

/** Those files, read. */
export interface CertifyInputs {
  files: CertifyFiles;
  source: Loaded;
  subset: Loaded | undefined;
  train: Benchmark[];
  readers: Table[];
  scores: readonly ResultRow[] | undefined;
}

export function hashesOf(files: CertifyFiles): CertificateInput[] {
  return (['source', 'subset', 'labels', 'readerScores', 'scores', 'train'] as const).flatMap((role) =>
    [files[role] ?? []]
      .flat()
      .map((file) => ({ role, name: baseName(file.name), sha256: file.sha256 ?? sha256(file.bytes) })),
  );
}

export const readReaders = (files: readonly InputFile[] = []): Promise<FileTable[]> =>
  Promise.all(files.map((file) => readTable({ ...file, name: baseName(file.name) })));

/** Reads a certification's files under their bare names, so that no result depends on where they lay. */
export async function loadInputs(
  files: CertifyFiles,
  options: ReplayOptions,
  load = loadBenchmark,
): Promise<CertifyInputs> {
  if (files.subset && files.labels) {
    const message = `${optionName('labelsFile')} cannot go with ${optionName('source')}: one file cannot label both sets. Put the labels in a column.`;
    refuse('bad_flag', message);
  }
  const bare = (file: InputFile): InputFile => ({ ...file, name: baseName(file.name) });
  const source = await load(bare(files.source), files.labels && bare(files.labels), options);
  const subset =
    files.subset &&
    (await load(bare(files.subset), undefined, { ...source.benchmark.mapping, header: options.header }));
  const readers = await readReaders(files.readerScores);
  const log = files.scores?.length
    ? await (await import('../read-logs.js')).readRunLogs(files.scores.map(bare), options)
    : undefined;
  source.benchmark.warnings.push(
    ...[subset?.table, ...readers, log].flatMap((input) => input?.warnings ?? []),
  );
  const train = await loadTraining(files.train?.map(bare), source.benchmark, options);
  return { files, source, subset, train, readers, scores: log?.rows };
}

/** Runs a protocol on the inputs. With `positions`, it gates those rows as they are. */
export function certifyInputs(
  { files, source, subset, train, readers, scores }: CertifyInputs,
  options: ReplayOptions,
  controls: JobControls,
  positions?: readonly number[],
): ReturnType<typeof certify> {
  return certify(source.benchmark, {
    ...checkOptions(certifyOptions, pickOptions(certifyOptions, options)).options,
    ...controls,
    train,
    embed: files.vectors?.embed,
    readers,
    ...(positions ? { positions } : { subset: subset?.benchmark, scores }),
  });
}
