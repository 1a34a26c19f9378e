import { setImmediate } from 'node:timers/promises';
import type { Pool } from '@floor/core';
import type { Outcome, OutputFile } from '@floor/pipeline';
import { renderHtml, renderMarkdown, renderText } from '@floor/report';
import type { Inputs } from './disk/inputs.js';
import { writeAll } from './disk/outputs.js';
import type { Session } from './session.js';
import type { Terminal } from './terminal.js';

interface OutputFlags {
  json?: boolean;
  html?: string;
  markdown?: string;
}

interface Surroundings {
  flags: OutputFlags;
  inputs: Inputs;
  terminal: Terminal;
  signal: AbortSignal;
  pool: Pool | undefined;
}

async function reportFiles({ report }: Outcome, { html, markdown }: OutputFlags): Promise<OutputFile[]> {
  const files: OutputFile[] = [];
  if (html !== undefined) files.push({ name: html, content: await renderHtml(report) });
  if (markdown !== undefined) files.push({ name: markdown, content: renderMarkdown(report) });
  return files;
}

function printed({ result, report }: Outcome, { json }: OutputFlags): string {
  if (json) return JSON.stringify(result, null, 2);
  const { isTTY, columns } = process.stdout as Partial<NodeJS.WriteStream>;
  const color = isTTY === true && !process.env.NO_COLOR && process.env.TERM !== 'dumb';
  return renderText(report, { color, width: columns ? Math.min(columns, 110) : 100 }).trimEnd();
}

/** The session of a real process. */
export function openSession({ flags, inputs, terminal, signal, pool }: Surroundings): Session {
  return {
    controls: { signal, pool, onProgress: (progress) => terminal.progress(progress) },
    read: (path) => inputs.read(path),
    readAll: (paths) => inputs.readAll(paths),
    notice: (message) => terminal.notice(message),
    async finish(outcome, files = [], obsolete = []) {
      const all = [...files, ...(await reportFiles(outcome, flags))];
      const text = printed(outcome, flags);
      // A Ctrl-C that came during the last computation is delivered here, before anything is written.
      await setImmediate();
      signal.throwIfAborted();
      writeAll(all, obsolete, inputs);
      terminal.clearProgress();
      process.stdout.write(`${text}\n`);
      if (all.length > 0) terminal.notice(`Wrote ${all.map(({ name }) => name).join(', ')}`);
      return outcome.good;
    },
  };
}
