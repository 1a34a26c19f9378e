import { type Model, optionName, present, refuse } from '@floor/core';
import { chatModel, type ChatSettings } from './chat.js';
import { apiUrlOf, keyFor } from './endpoint.js';
import { LogFile } from './log-file.js';
import { redactorOf, secretsOfHeader, secretsOfUrl, secretsUnder } from './redact.js';
import { parseObject } from './reply.js';
import { runShell } from './shell.js';

export { embeddingsClient } from './embeddings.js';
export { excerpt, redactorOf, secretsOfUrl } from './redact.js';

interface Settings extends ChatSettings {
  endpoint?: string;
  command?: string;
  apiKeyEnv?: string;
  /** In seconds. */
  timeout?: number;
  retries?: number;
}

interface Runner {
  model: Model | undefined;
  command(line: string): Model;
  openLog(file: string, firstKeys: readonly string[]): LogFile;
}

const OF_ENDPOINTS = ['request', 'systemPrompt', 'apiKeyHeader', 'requestHeader'] as const;

/** The model that the settings describe, and logs that no secret gets into. */
export function openRunner(settings: Settings): Runner {
  const { command, endpoint, model, apiKeyEnv, timeout = 120, retries = 4 } = settings;
  const url = endpoint === undefined ? undefined : apiUrlOf(endpoint, 'chat/completions', 'endpoint');
  const key = keyFor(url, apiKeyEnv);
  const redact = redactorOf([
    key,
    ...secretsOfUrl(endpoint ?? ''),
    ...secretsUnder(parseObject(settings.request ?? '')),
    ...(settings.requestHeader ?? []).flatMap((line) => secretsOfHeader(line.replace(/^.*?:\s*/, ''))),
  ]);
  const either = `${optionName('command')} or ${optionName('endpoint')}`;
  const stray = OF_ENDPOINTS.find((option) => settings[option] !== undefined);
  const [problem] = present([
    command !== undefined && endpoint !== undefined && `Give ${either}, not both.`,
    (command ?? endpoint) === undefined && model !== undefined && `${optionName('model')} needs ${either}.`,
    endpoint === undefined && stray && `${optionName(stray)} needs ${optionName('endpoint')}.`,
    command?.trim() === '' && `${optionName('command')} cannot be empty.`,
  ]);
  if (problem) refuse('bad_flag', problem);

  const commandModel = (line: string, shown = (text: string) => text): Model => ({
    identity: { command: line, model },
    async ask(input, signal, variables) {
      const outcome = await runShell(line, { input, variables, timeout, signal, redact });
      return typeof outcome === 'string' ? { text: shown(outcome), model } : outcome;
    },
  });
  const chat = url && chatModel(settings, { url, timeout, retries, redact }, key);
  return {
    model: command === undefined ? chat : commandModel(command),
    command: (line) => commandModel(line, redact),
    openLog: (file, firstKeys) => new LogFile(file, firstKeys, redact),
  };
}
