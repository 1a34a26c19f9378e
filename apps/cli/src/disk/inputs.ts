import {
  type BigIntStats,
  constants,
  createReadStream,
  fstatSync,
  openSync,
  readFileSync,
  statSync,
} from 'node:fs';
import { Socket } from 'node:net';
import { addAbortSignal, type Readable } from 'node:stream';
import { refuse, systemFault, withThousands } from '@floor/core';
import type { InputFile } from '@floor/io';
import { identity } from './identity.js';

/** From print-constants.ts. */
declare const MOST_BYTES: number;
declare const MOST_COLUMNAR_BYTES: number;

function checkSize(size: number, file: string): void {
  const most = /\.(?:parquet|arrow|feather)$/i.test(file) ? MOST_COLUMNAR_BYTES : MOST_BYTES;
  if (size <= most) return;
  refuse('limit_exceeded', `It is over the file size limit of ${withThousands(most / 1e6)} MB.`, { file });
}

/** A named pipe is polled where the system allows, since a read that blocks would outlast Ctrl-C. */
function streamOf(path: string, stats: BigIntStats): Readable {
  if (path === '-') return process.stdin;
  if (!stats.isFIFO() || process.platform !== 'linux') return createReadStream(path);
  return new Socket({ fd: openSync(path, constants.O_RDONLY | constants.O_NONBLOCK), writable: false });
}

async function drain(stream: AsyncIterable<Buffer>, name: string): Promise<Buffer> {
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of stream) {
    checkSize((size += chunk.length), name);
    chunks.push(chunk);
  }
  return Buffer.concat(chunks);
}

/** Reads a command's files, and remembers them so that no output replaces one. */
export class Inputs {
  private readonly seen = new Set<string>();

  constructor(private readonly signal?: AbortSignal) {}

  async read(path: string): Promise<InputFile> {
    const name = path === '-' ? 'stdin' : path;
    try {
      const stats = path === '-' ? fstatSync(0, { bigint: true }) : statSync(path, { bigint: true });
      if (stats.isFile()) this.seen.add(identity(stats));
      checkSize(Number(stats.size), name);
      if (path !== '-' && stats.isFile()) return { name, bytes: readFileSync(path) };
      const stream = streamOf(path, stats);
      if (this.signal) addAbortSignal(this.signal, stream);
      return { name, bytes: await drain(stream, name) };
    } catch (error) {
      throw systemFault(error, 'read', name);
    }
  }

  /** Refuses to replace a file that was read, under whatever name or link. */
  protect(path: string): void {
    const stats = statSync(path, { bigint: true, throwIfNoEntry: false });
    if (!stats || !this.seen.has(identity(stats))) return;
    const message =
      'It is an input of this command, and will not be overwritten. Choose another place for the output.';
    refuse('output_is_input', message, { file: path });
  }
}
