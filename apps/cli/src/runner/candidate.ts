import { InputError, quote, toBoolean, toNumber } from '@floor/core';
import { AttemptError, type Candidate, type Outside } from '@floor/pipeline/run';
import { askEndpoint, chatUrlOf } from './endpoint.js';
import { type Redact, redactorOf } from './redact.js';
import { runShell } from './shell.js';

export interface CandidateFlags {
  command?: string;
  endpoint?: string;
  model?: string;
  name?: string;
  apiKeyEnv?: string;
  request?: string;
  timeout?: number;
  retries?: number;
  scorerCommand?: string;
}

const LONGEST_TIMEOUT = 86_400;
const MOST_RETRIES = 100;

function refuse(message: string): never {
  throw new InputError({ code: 'bad_flag', message });
}

function requestFields(json = '{}'): object {
  try {
    const fields: unknown = JSON.parse(json);
    if (typeof fields === 'object' && fields !== null && !Array.isArray(fields)) return fields;
  } catch {
    // Refused below, as anything else that is no object.
  }
  return refuse('--request must be one JSON object.');
}

/** The candidate and the scorer that the flags describe, and the means to keep their key out of the log. */
export function outsideOf(flags: CandidateFlags): Pick<Outside, 'candidate' | 'score'> & { redact: Redact } {
  const { command, endpoint, model, scorerCommand, timeout = 120, retries = 4 } = flags;
  const name = (flags.name ?? model ?? 'candidate').trim();
  const key = process.env[flags.apiKeyEnv ?? 'OPENAI_API_KEY']?.trim() || undefined;
  const redact = redactorOf(key);
  if (command !== undefined && endpoint !== undefined) refuse('Give --command or --endpoint, not both.');
  if ((command ?? endpoint) === undefined && (flags.name ?? model) !== undefined)
    refuse('--name and --model need a --command or an --endpoint.');
  if (endpoint === undefined && flags.request !== undefined) refuse('--request needs an --endpoint.');
  if (name === '' || command?.trim() === '') refuse('--name and --command cannot be empty.');
  // The value is not quoted: a key is easily given here in place of its variable's name.
  if (flags.apiKeyEnv !== undefined && !key)
    refuse('The environment variable that --api-key-env names is not set.');
  if (timeout > LONGEST_TIMEOUT || retries > MOST_RETRIES)
    refuse(`--timeout is at most ${LONGEST_TIMEOUT}, and --retries at most ${MOST_RETRIES}.`);

  let candidate: Candidate | undefined;
  if (command !== undefined) {
    const ask: Candidate['ask'] = async (input, { taskId, run }, signal) => {
      const env = { FLOOR_TASK_ID: taskId.replaceAll('\0', ''), FLOOR_RUN: String(run) };
      return { text: await runShell(command, { input, env, timeout, signal, redact }), model };
    };
    candidate = { name, identity: { command, model }, ask };
  } else if (endpoint !== undefined) {
    if (key && !/^[!-~]+$/.test(key))
      refuse('The key in the environment holds characters that a header cannot.');
    const fields = { model, ...requestFields(flags.request) };
    const target = { url: chatUrlOf(endpoint), key, fields, timeout, retries, redact };
    // The address is no part of the identity, so that a run can resume against a restarted server.
    candidate = { name, identity: fields, ask: (prompt, _, signal) => askEndpoint(target, prompt, signal) };
  }

  const score = async (request: object, signal: AbortSignal): Promise<number> => {
    const printed = await runShell(scorerCommand!, {
      input: `${JSON.stringify(request)}\n`,
      timeout,
      signal,
      redact,
    });
    const value = toNumber(printed) ?? toBoolean(printed);
    if (value === undefined)
      throw new AttemptError(`The scorer printed ${quote(redact(printed))}, not a number.`);
    return Number(value);
  };
  return { candidate, score, redact };
}
