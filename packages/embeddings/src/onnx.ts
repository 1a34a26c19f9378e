import { availableParallelism } from 'node:os';
import { setImmediate as yieldToEvents } from 'node:timers/promises';
import { Tokenizer } from '@huggingface/tokenizers';
import { InferenceSession, Tensor } from 'onnxruntime-node';
import { type Deliver, type Encoded, refuseModel, toUnitLength } from './encoder.js';
import { type ModelFolder, type Pooling, readJsonIn, TOKENIZER } from './model-folder.js';

// Larger batches no longer fit a processor's cache, and are slower.
const TOKENS_PER_BATCH = 512;
const TEXTS_PER_ROUND = 8192;
// No token is this long on average, so the rest of a text need not be tokenised.
const CHARACTERS_PER_TOKEN = 32;

interface Tokens {
  ids: number[];
  cut: boolean;
}

function tokenizerOf(folder: string, { maxTokens, lowerCase }: ModelFolder): (text: string) => Tokens {
  const tokenizer = new Tokenizer(readJsonIn(folder, TOKENIZER), readJsonIn(folder, 'tokenizer_config.json'));
  const [marks, sample] = [tokenizer.encode('').ids, tokenizer.encode('a').ids];
  const closing = marks.slice(sample.findIndex((id, index) => id !== marks[index]));
  return (text) => {
    const start = text.trim().slice(0, maxTokens * CHARACTERS_PER_TOKEN);
    const { ids } = tokenizer.encode(lowerCase ? start.toLowerCase() : start);
    return ids.length > maxTokens
      ? { ids: [...ids.slice(0, maxTokens - closing.length), ...closing], cut: true }
      : { ids, cut: start.length < text.trim().length };
  };
}

/** Positions in batches of like length, so that little is spent on padding. */
function* batchesOf(tokens: readonly Tokens[]): Generator<number[]> {
  const order = [...tokens.keys()].sort((a, b) => tokens[b]!.ids.length - tokens[a]!.ids.length);
  for (let start = 0; start < order.length;) {
    const size = Math.ceil(TOKENS_PER_BATCH / Math.max(1, tokens[order[start]!]!.ids.length));
    yield order.slice(start, (start += size));
  }
}

function inputsOf(batch: readonly Tokens[], names: readonly string[]): Record<string, Tensor> {
  const width = batch[0]!.ids.length;
  const values: Partial<Record<string, (id: number, place: number) => number>> = {
    input_ids: (id) => id,
    attention_mask: () => 1,
    position_ids: (_, place) => place,
  };
  const tensorOf = (name: string): Tensor => {
    const data = new BigInt64Array(batch.length * width);
    const valueOf = values[name] ?? (() => 0);
    batch.forEach(({ ids }, row) =>
      ids.forEach((id, place) => (data[row * width + place] = BigInt(valueOf(id, place)))),
    );
    return new Tensor('int64', data, [batch.length, width]);
  };
  return Object.fromEntries(names.map((name) => [name, tensorOf(name)]));
}

/** One row's vector, from an output that has one for each row or one for each token. */
function pool({ data, dims }: Tensor, row: number, tokens: number, pooling: Pooling): Float32Array {
  const [values, size] = [data as Float32Array, dims.at(-1)!];
  if (dims.length === 2) return values.subarray(row * size, (row + 1) * size);
  const total = new Float32Array(size);
  const end = pooling === 'cls' ? 1 : tokens;
  for (let token = pooling === 'lasttoken' ? tokens - 1 : 0; token < end; token++) {
    const start = (row * dims[1]! + token) * size;
    for (let i = 0; i < size; i++) total[i]! += values[start + i]!;
  }
  return total;
}

/** Runs a model on every core, as sentence-transformers does: tokens, the encoder, and then pooling. */
export async function encodeWithOnnx(
  folder: string,
  model: ModelFolder,
  texts: readonly string[],
  deliver: Deliver,
): Promise<void> {
  const cannot = (act: string) => (error: unknown) =>
    refuseModel('bad_model', `The model cannot be ${act}: ${(error as Error).message.slice(0, 300)}`, folder);
  const tokenize = await Promise.resolve()
    .then(() => tokenizerOf(folder, model))
    .catch(cannot('given tokens'));
  const session = await InferenceSession.create(model.weights, {
    intraOpNumThreads: availableParallelism(),
    logSeverityLevel: 4,
  }).catch(cannot('loaded'));
  const output = ['sentence_embedding', 'last_hidden_state', 'token_embeddings'].find((name) =>
    session.outputNames.includes(name),
  );
  const unfit = `It does not give the vectors of a sentence encoder: its outputs are ${session.outputNames.join(', ')}.`;
  if (output === undefined || (model.hasDenseLayer && output !== 'sentence_embedding'))
    refuseModel('bad_model', unfit, model.weights);

  for (let first = 0; first < texts.length; first += TEXTS_PER_ROUND) {
    const tokens: Tokens[] = [];
    for (const text of texts.slice(first, first + TEXTS_PER_ROUND)) {
      if (tokens.push(tokenize(text)) % 256 === 0) await yieldToEvents();
    }
    for (const positions of batchesOf(tokens)) {
      const batch = positions.map((position) => tokens[position]!);
      const outputs = await session.run(inputsOf(batch, session.inputNames), [output]).catch(cannot('run'));
      const encoded = batch.map(({ ids, cut }, row): Encoded => ({
        vector: toUnitLength(pool(outputs[output]!, row, ids.length, model.pooling)),
        cut,
      }));
      const places = positions.map((position) => first + position);
      await deliver(places, encoded);
    }
  }
  await session.release();
}
