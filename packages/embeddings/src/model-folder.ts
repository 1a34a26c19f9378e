import { existsSync, readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { optionName, quote, refuse, systemFault, toText, valueAt } from '@floor/core';
import { isPrefixed, refuseModel } from './encoder.js';

export const WEIGHTS = ['onnx/model.onnx', 'model.onnx'];
export const TOKENIZER = 'tokenizer.json';
export const SETTINGS = [
  'config.json',
  'tokenizer_config.json',
  'sentence_bert_config.json',
  'modules.json',
  'config_sentence_transformers.json',
  '1_Pooling/config.json',
];

const POOLINGS = {
  mean: 'pooling_mode_mean_tokens',
  cls: 'pooling_mode_cls_token',
  lasttoken: 'pooling_mode_lasttoken',
};

export type Pooling = keyof typeof POOLINGS;

// The default model's ONNX export leaves out the files in which sentence-transformers keeps these.
const KNOWN = new Map([
  ['sentence-transformers/all-MiniLM-L6-v2', { length: 256, pooling: 'mean' as const }],
]);
const USUAL_LENGTH = 512;

/** What a model's files say about running it. */
export interface ModelFolder {
  weights: string;
  maxTokens: number;
  lowerCase: boolean;
  pooling: Pooling;
  /** What its files put before each text, and whether they leave a choice of that. */
  prefix: string | undefined;
  needsPrefix: boolean;
  /** A layer after the pooling, which only some exports hold. */
  hasDenseLayer: boolean;
}

/** A missing file is an empty object. */
export function readJsonIn(folder: string, name: string): object {
  const path = join(folder, name);
  if (!existsSync(path)) return {};
  try {
    return JSON.parse(readFileSync(path, 'utf8')) as object;
  } catch (error) {
    if (error instanceof SyntaxError)
      refuseModel('bad_model', 'It is not whole JSON. Copy or download it again.', path);
    throw systemFault(error, 'read', path);
  }
}

/** Which of a model's files holds its weights. */
export function weightsAmong(has: (file: string) => boolean, model: string): string {
  const weights = WEIGHTS.find(has);
  if (weights !== undefined && has(TOKENIZER)) return weights;
  const message = `${quote(model)} has no ${weights === undefined ? WEIGHTS.join(' or ') : TOKENIZER}. Floor runs ONNX models: name an ONNX export, such as "Xenova/all-MiniLM-L6-v2", or make one with Hugging Face Optimum.`;
  refuseModel('bad_model', message);
}

/** Of the files beside a graph, those that hold its weights, which it names. */
export function dataFilesOf(graph: string, beside: readonly string[]): string[] {
  const others = beside.filter((name) => !/\.(?:onnx|json|txt|md)$/.test(name) && name.length > 8).sort();
  const bytes = others.length > 0 ? readFileSync(graph) : undefined;
  return others.filter((name) => name.startsWith(basename(graph)) || bytes!.includes(name));
}

function poolingOf(folder: string, model: string, usual?: Pooling): Pooling {
  const config = readJsonIn(folder, '1_Pooling/config.json');
  const modes = Object.entries(config).flatMap(([key, value]: [string, unknown]) =>
    key === 'pooling_mode' ? [value].flat() : key.startsWith('pooling_mode_') && value === true ? key : [],
  );
  if (modes.length === 0) {
    if (usual) return usual;
    const message = `${quote(model)} has no 1_Pooling/config.json, so its files do not say how tokens are pooled. Give what its model card says, such as ${optionName('embeddingPooling', 'cls')} for BGE or mean for E5.`;
    refuse('missing_flag', message, { option: 'embeddingPooling' });
  }
  const known = Object.entries(POOLINGS).find((names) => names.includes(modes[0] as string));
  if (!known || modes.length > 1) refuseModel('bad_model', `Floor cannot pool by ${quote(modes)}.`, folder);
  return known[0] as Pooling;
}

export function readModelFolder(folder: string, model: string, pooling?: Pooling): ModelFolder {
  const [config, tokenizer, sentence, modules, prompting] = SETTINGS.map((name) => readJsonIn(folder, name));
  const source = String(valueAt(config, '_name_or_path'));
  const prompts = (valueAt(prompting, 'prompts') ?? {}) as Record<string, unknown>;
  const limit = (from: unknown, key: string): number => Number(valueAt(from, key) ?? Infinity);
  const lengths = [
    limit(sentence, 'max_seq_length'),
    KNOWN.get(source)?.length ?? Infinity,
    Math.min(limit(tokenizer, 'model_max_length'), limit(config, 'max_position_embeddings')),
  ];
  const weights = weightsAmong((file) => existsSync(join(folder, file)), folder);
  return {
    weights: join(folder, weights),
    // A tokenizer with no limit records 1e30.
    maxTokens: lengths.find((length) => length < 1e6) ?? USUAL_LENGTH,
    lowerCase: valueAt(sentence, 'do_lower_case') === true,
    pooling: pooling ?? poolingOf(folder, model, KNOWN.get(source)?.pooling),
    prefix: toText(prompts[String(valueAt(prompting, 'default_prompt_name'))]),
    needsPrefix: isPrefixed(source) || Object.values(prompts).some(Boolean),
    hasDenseLayer: JSON.stringify(modules).includes('.Dense'),
  };
}
