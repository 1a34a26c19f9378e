import { fstatSync, writeFileSync } from 'node:fs';
import { onDisk, type Progress } from '@floor/core';

export interface TextStyle {
  color: boolean;
  width: number;
}

const REDRAW_MS = 80;
const BAR_WIDTH = 24;

// Messages quote file names and cells, which must not be able to move the cursor or reorder a line.
const harmless = (text: string): string =>
  text.replace(/(?!\n)[\p{Cc}\u202A-\u202E\u2066-\u2069]/gu, '\uFFFD');

/** The result goes to stdout; notices, errors and, on a terminal only, progress go to stderr. */
export class Terminal {
  quiet = false;
  json = false;
  private drawnAt: number | undefined;

  get style(): TextStyle {
    const { isTTY, columns } = process.stdout as Partial<NodeJS.WriteStream>;
    const color = isTTY === true && !process.env.NO_COLOR && process.env.TERM !== 'dumb';
    return { color, width: columns ? Math.min(columns, 110) : 100 };
  }

  print(text: string): void {
    this.clearProgress();
    // On a file, Node's stream takes a short write for a whole one, and a full disk would pass unseen.
    onDisk('written', 'stdout', () =>
      fstatSync(1).isFile() ? writeFileSync(1, text) : process.stdout.write(text),
    );
  }

  progress({ stage, done, total }: Progress): void {
    if (this.quiet || !process.stderr.isTTY || process.env.TERM === 'dumb') return;
    const now = performance.now();
    if (this.drawnAt !== undefined && now - this.drawnAt < REDRAW_MS) return;
    this.drawnAt = now;
    const share = Math.min(1, done / Math.max(1, total));
    const bar = '█'.repeat(Math.round(share * BAR_WIDTH)).padEnd(BAR_WIDTH, '░');
    const line = `${bar} ${(100 * share).toFixed(0).padStart(3)}%  ${harmless(stage)}`;
    process.stderr.write(`\r${line.slice(0, (process.stderr.columns || 80) - 1)}\x1b[K`);
  }

  private clearProgress(): void {
    if (this.drawnAt !== undefined) process.stderr.write('\r\x1b[K');
    this.drawnAt = undefined;
  }

  notice(message: string): void {
    if (this.quiet) return;
    this.clearProgress();
    process.stderr.write(`${harmless(message)}\n`);
  }

  error(message: string): void {
    this.clearProgress();
    process.stderr.write(`floor: ${harmless(message).replaceAll('\n', '\n  ')}\n`);
  }
}
