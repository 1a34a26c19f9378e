import { countOf, optionName, refuse, valueAt } from '@floor/core';
import { embeddingsClient } from '@floor/runner';
import pMap from 'p-map';
import { type Encoded, type Encoder, isPrefixed, refuseModel, toUnitLength } from './encoder.js';

// The smallest limit among common servers.
const TEXTS_PER_REQUEST = 32;
const CONCURRENCY = 4;
// No model's limit is below this many characters, so a shorter text was refused for another cause.
const SHORTEST_CUT = 64;
const TOO_LONG = /too (?:long|large|many tokens)|context (?:length|size|window)|maximum|exceed/i;

const isNumbers = (value: unknown): value is number[] =>
  Array.isArray(value) && value.every((member) => typeof member === 'number');

/** A response's vectors in the order of the texts, which its `index` fields give. */
function vectorsIn(data: readonly unknown[], texts: number): Float32Array[] {
  const counts = `The endpoint gave ${countOf(data.length, 'vector')} for ${countOf(texts, 'text')}.`;
  if (data.length !== texts) refuseModel('bad_vectors', counts);
  const byIndex = new Map(data.map((entry, place) => [valueAt(entry, 'index') ?? place, entry]));
  return data.map((_, index) => {
    const vector = valueAt(byIndex.get(index), 'embedding');
    if (isNumbers(vector)) return toUnitLength(vector);
    refuseModel('bad_vectors', `The endpoint gave no list of numbers for the text at index ${index}.`);
  });
}

type EndpointOptions = Partial<Record<'endpointModel' | 'apiKeyEnv', string>>;

/** A model behind an OpenAI-compatible `/embeddings` endpoint, which does not tell its revision. */
export function endpointEncoder(endpoint: string, options: EndpointOptions, signal?: AbortSignal): Encoder {
  const { endpointModel: model, apiKeyEnv } = options;
  if (model === undefined) {
    const message = `An endpoint needs ${optionName('embeddingModel')}, the model to ask it for.`;
    refuse('missing_flag', message, { option: 'embeddingModel' });
  }
  const { address, client } = embeddingsClient(endpoint, apiKeyEnv);
  /** A request that is refused for its size is halved, down to the one text at fault, which is cut until it fits. */
  async function vectorsOf(input: readonly string[], stopped: AbortSignal): Promise<Encoded[]> {
    const characters = Array.from(input[0]!);
    const canShrink = input.length > 1 || characters.length > SHORTEST_CUT;
    const reply = await client.post(
      { model, input, encoding_format: 'float' },
      (json, { status, said }) => {
        const data = valueAt(json, 'data');
        if (status < 300) return Array.isArray(data) ? { data: data as unknown[] } : undefined;
        const isTooLong = [400, 413, 422].includes(status) || (status === 500 && TOO_LONG.test(said()));
        return isTooLong && canShrink ? { data: undefined } : undefined;
      },
      stopped,
    );
    if ('error' in reply) refuseModel('endpoint_unusable', `The endpoint gave no vectors. ${reply.error}`);
    if (reply.data) return vectorsIn(reply.data, input.length).map((vector) => ({ vector, cut: false }));
    if (input.length === 1) {
      const [shorter] = await vectorsOf([characters.slice(0, (characters.length * 3) / 4).join('')], stopped);
      return [{ ...shorter!, cut: true }];
    }
    const half = input.length >> 1;
    const first = await vectorsOf(input.slice(0, half), stopped);
    return first.concat(await vectorsOf(input.slice(half), stopped));
  }

  return {
    model,
    revision: null,
    identity: `${address} ${model}`,
    needsPrefix: isPrefixed(model),
    async encode(texts, deliver) {
      const all = [...texts.keys()];
      const batches = all
        .filter((start) => start % TEXTS_PER_REQUEST === 0)
        .map((start) => all.slice(start, start + TEXTS_PER_REQUEST));
      const stop = new AbortController();
      const stopped = signal ? AbortSignal.any([signal, stop.signal]) : stop.signal;
      const ask = async (positions: number[]): Promise<void> => {
        const input = positions.map((position) => texts[position]!);
        await deliver(positions, await vectorsOf(input, stopped));
      };
      await pMap(batches, ask, { concurrency: CONCURRENCY }).finally(() => stop.abort());
    },
  };
}
