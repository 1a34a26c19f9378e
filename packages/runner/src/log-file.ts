import {
  appendFileSync,
  existsSync,
  mkdirSync,
  readFileSync,
  realpathSync,
  renameSync,
  rmSync,
  statSync,
  truncateSync,
  writeFileSync,
} from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { onDisk, refuse, type Row } from '@floor/core';
import { lock } from './lock.js';
import type { Redact } from './redact.js';
import { parseObject } from './reply.js';

// A stand-in key such as "ollama" may be part of a name, by which a resumed run must still know its rows.
const NEVER_REDACTED =
  /^(\w+_id|\w+_hash|item|solver|system|judge|engine|wave|question|category|format|scorer|pack|setup|timestamp)$/;
// Replacing a row writes the whole file again, so at most this share of the time goes to it.
const REWRITE_SHARE = 0.1;

/** A JSON Lines log that one run at a time adds to. Nothing in it changes until the first row is written. */
export class LogFile {
  readonly rows: readonly Row[];
  readonly wasCutOff: boolean = false;
  private readonly path: string;
  private readonly release: () => void;
  private readonly lines = new Map<object, string>();
  private endsCleanly = true;
  private isBehind = false;
  private nextRewrite = 0;

  constructor(
    readonly file: string,
    firstKeys: readonly string[],
    private readonly redact: Redact,
  ) {
    this.path = existsSync(file) ? realpathSync(file) : file;
    if (existsSync(file) && !statSync(file).isFile())
      refuse('unwritable_file', 'A log must be an ordinary file.', { file, option: 'out' });
    this.release = onDisk('written', this.file, () => {
      mkdirSync(dirname(this.path), { recursive: true });
      return lock(this.sibling('running'), { code: 'log_in_use', file });
    });
    try {
      const lines = existsSync(file)
        ? onDisk('written', this.file, () => readFileSync(file, 'utf8')).split('\n')
        : [''];
      this.endsCleanly = lines.at(-1) === '';
      for (const [i, line] of lines.entries()) {
        if (line.trim() === '') continue;
        const row = parseObject(line);
        const begun = firstKeys.some((key) => `{"${key}":`.startsWith(line.slice(0, `{"${key}":`.length)));
        if (row) this.lines.set(row, line);
        else if (i === lines.length - 1 && begun) this.wasCutOff = true;
        else refuse('bad_log', 'This is not a row of a log.', { file, line: i + 1, option: 'out' });
      }
    } catch (error) {
      this.close();
      throw error;
    }
    this.rows = [...this.lines.keys()] as Row[];
  }

  append(row: object): Row {
    if (!this.endsCleanly) this.rewrite();
    const line = this.lineOf(row);
    onDisk('written', this.file, () => {
      const size = statSync(this.path, { throwIfNoEntry: false })?.size ?? 0;
      try {
        appendFileSync(this.path, `${line}\n`);
      } catch (error) {
        // A full disk takes part of a row.
        if (existsSync(this.path)) truncateSync(this.path, size);
        throw error;
      }
    });
    this.lines.set({}, line);
    return JSON.parse(line) as Row;
  }

  /** The file is swapped in whole, so that it holds one of the two rows at every moment. */
  replace(earlier: Row, row: object): Row {
    const line = this.lineOf(row);
    this.lines.set(earlier, line);
    this.isBehind = true;
    if (performance.now() >= this.nextRewrite) this.rewrite();
    return JSON.parse(line) as Row;
  }

  close(): void {
    try {
      if (this.isBehind) this.rewrite();
    } finally {
      rmSync(this.sibling('new'), { force: true });
      this.release();
    }
  }

  private lineOf(row: object): string {
    return JSON.stringify(row, (key, value: unknown) =>
      typeof value === 'string' && !NEVER_REDACTED.test(key) ? this.redact(value) : value,
    );
  }

  private rewrite(): void {
    const started = performance.now();
    onDisk('written', this.file, () => {
      const content = Array.from(this.lines.values(), (line) => `${line}\n`).join('');
      writeFileSync(this.sibling('new'), content, { mode: statSync(this.path).mode });
      renameSync(this.sibling('new'), this.path);
    });
    [this.endsCleanly, this.isBehind] = [true, false];
    this.nextRewrite = started + (performance.now() - started) / REWRITE_SHARE;
  }

  private sibling(role: string): string {
    return join(dirname(this.path), `.${basename(this.path)}.${role}`);
  }
}
