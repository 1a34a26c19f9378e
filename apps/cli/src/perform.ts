import type { JobControls } from '@floor/core';
import { jsonText, type Outcome, type OutputFile } from '@floor/pipeline';
import { renderHtml, renderMarkdown, renderText } from '@floor/report';
import type { Command } from './command.js';
import { type Ending, endingOf } from './ending.js';
import { EXIT } from './exit-code.js';
import type { Host } from './host.js';
import type { Session } from './session.js';
import type { TextStyle } from './terminal.js';
import { ThreadPool } from './threads/pool.js';

/** One use of a command, as plain data. */
export interface Invocation {
  name: string;
  args: string[];
  flags: { json?: boolean; html?: string; markdown?: string; jobs?: number };
  style: TextStyle;
}

async function reportFiles({ report }: Outcome, { flags }: Invocation): Promise<OutputFile[]> {
  const files: OutputFile[] = [];
  if (flags.html !== undefined) files.push({ name: flags.html, content: await renderHtml(report) });
  if (flags.markdown !== undefined) files.push({ name: flags.markdown, content: renderMarkdown(report) });
  return files;
}

function printed({ result, report }: Outcome, { flags, style }: Invocation): string {
  return (flags.json ? jsonText(result) : renderText(report, style)).trimEnd();
}

function openSession(
  invocation: Invocation,
  host: Host,
  controls: JobControls & { signal: AbortSignal },
): Session {
  return {
    controls: { ...controls, onProgress: (progress) => host.progress(progress) },
    read: (path) => host.read(path),
    readAll: (paths) => host.readAll(paths),
    notice: (message) => host.notice(message),
    async finish(outcome, files = [], obsolete = []) {
      const all = [...files, ...(await reportFiles(outcome, invocation))];
      await host.deliver(printed(outcome, invocation), all, obsolete);
      return outcome.good;
    },
  };
}

/** Runs a command's action on the thread that calls it. */
export async function perform(
  command: Command,
  invocation: Invocation,
  host: Host,
  signal: AbortSignal,
): Promise<Ending> {
  const { args, flags } = invocation;
  const pool = ThreadPool.forJobs(flags.jobs);
  try {
    if (command.usesThreads) pool?.startAll();
    const { action } = await command.load();
    const good = await action(args, flags as never, openSession(invocation, host, { signal, pool }));
    return { status: good ? EXIT.good : EXIT.bad };
  } catch (error) {
    return endingOf(error);
  } finally {
    pool?.close();
  }
}
