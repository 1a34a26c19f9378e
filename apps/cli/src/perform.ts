import { type CheckedOptions, checkOptions, pickOptions } from '@floor/core';
import {
  type AnyJob,
  jsonText,
  loadJob,
  type Outcome,
  type OutputFile,
  spelledOutcome,
} from '@floor/pipeline';
import type { Command } from './command.js';
import { COMMON_OPTIONS, flagSpeller } from './common-options.js';
import { checkOutputs } from './disk/outputs.js';
import { environmentOf } from './environment.js';
import { EXIT } from './exit-status.js';
import { type Exit, exitOf } from './exit.js';
import type { Host } from './host.js';
import { pythonCaller } from './python.js';
import type { TextStyle } from './terminal.js';
import { ThreadPool } from './threads/pool.js';

/** One use of a command, as plain data. */
export interface Invocation {
  command: Command;
  /** All of the commands, since a message may name any of them and their options. */
  commands: readonly Command[];
  paths: string[];
  /** The options on the command line, as typed. */
  typed: Record<string, unknown>;
  style: TextStyle;
}

type Options = CheckedOptions<typeof COMMON_OPTIONS> & Record<string, unknown>;

async function optionsOf(
  job: AnyJob,
  { command: { flags }, typed }: Invocation,
  host: Host,
): Promise<Options> {
  const shape = { ...job.options, ...COMMON_OPTIONS };
  let given = typed;
  if (typeof typed.config === 'string') {
    const { flagValues } = await import('./flag-values.js');
    given = { ...flagValues(flags, await host.read(typed.config), shape), ...typed };
    checkOutputs(flags, given);
  }
  const { options } = checkOptions(shape, given);
  host.configure({ quiet: options.quiet, json: options.json });
  return options;
}

/** The paths that a command reads, and the folder that it writes. */
function placesOf(job: AnyJob, paths: readonly string[], options: Options): Parameters<Host['begin']> {
  const given = Object.entries(job.options).filter(([key]) => options[key] !== undefined);
  const inputs = given.flatMap(([key, { spec }]) => (spec.kind === 'input' ? (options[key] as string) : []));
  const [out] = given.find(([, { spec }]) => spec.kind === 'output' && spec.value === 'dir') ?? [];
  const folder = out === undefined ? undefined : { path: String(options[out]), command: job.name };
  return [[...paths, ...inputs], folder];
}

async function deliver(outcome: Outcome, options: Options, style: TextStyle, host: Host): Promise<void> {
  const { renderHtml, renderMarkdown, renderText } = await import('@floor/report');
  const { result, report } = outcome;
  const files: OutputFile[] = [...outcome.files];
  if (options.html !== undefined) files.push({ name: options.html, content: await renderHtml(report) });
  if (options.markdown !== undefined) files.push({ name: options.markdown, content: renderMarkdown(report) });
  const text = options.json ? jsonText(result) : renderText(report, { ...style, verbose: options.verbose });
  await host.deliver(text.trimEnd(), files);
}

/** Runs a command on the thread that calls it. */
export async function perform(invocation: Invocation, host: Host, signal: AbortSignal): Promise<Exit> {
  const { command, commands, paths, style } = invocation;
  const spell = flagSpeller(commands.flatMap(({ flags }) => flags.map(({ key }) => key)));
  const python = pythonCaller(commands);
  let pool: ThreadPool | undefined;
  try {
    const job = command.name === 'demo' ? (await import('./demo.js')).demo : await loadJob(command.name);
    const options = await optionsOf(job, invocation, host);
    pool = ThreadPool.forJobs(options.jobs);
    if (job.usesThreads) pool?.startAll();
    const environment = environmentOf(host, { signal, pool });
    const isRecorded = await host.begin(...placesOf(job, paths, options));
    environment.reserve = async ({ recognise, ...reservation }) =>
      host.reserve({ ...reservation, recognised: isRecorded ? {} : await recognise() });
    environment.openEmbedder = async () => (await import('./embedder.js')).openEmbedder(environment.controls);
    if (job.callsOut) {
      const { runnerAvoiding } = await import('./runner.js');
      environment.openRunner = runnerAvoiding([options.config, options.html, options.markdown]);
    }

    const running = job.run(paths, pickOptions(job.options, options), environment);
    const outcome = await (pool ? Promise.race([running, pool.lost]) : running);
    const spelled = spelledOutcome(outcome, spell);
    if (python) spelled.files = [...spelled.files, ...(await python.reportFiles(outcome.report))];
    await deliver(spelled, options, style, host);
    return { status: outcome.good ? EXIT.good : EXIT.bad };
  } catch (error) {
    return exitOf(error, python?.spell ?? spell);
  } finally {
    pool?.close();
  }
}
