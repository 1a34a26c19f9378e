import type { Embeddings } from '@floor/certify';
import { compareText, countOf, FaultList, quote, refuse, sha256, valueAt } from '@floor/core';
import { type InputFile, readText } from '@floor/io';
import * as z from 'zod';
import { jsonLines } from '../json-text.js';
import type { Embedded } from './options.js';

const FORMAT = 'floor-vectors/1';
const LARGEST = 127;

const Header = z.object({
  format: z.literal(FORMAT),
  model: z.string(),
  revision: z.string().nullable(),
  dimensions: z.int().min(0),
  count: z.int().min(0),
});
const Line = z.object({ sha256: z.hash('sha256'), vector: z.base64(), cut: z.boolean().optional() });

interface Entry {
  values: Int8Array;
  cut: boolean;
}

/** One byte for each number, with the largest at 127. That moves a cosine by about 0.0005. */
function round(vector: Float32Array): Int8Array {
  const largest = vector.reduce((most, value) => Math.max(most, Math.abs(value)), 0);
  return new Int8Array(vector.map((value) => Math.round((LARGEST * value) / largest)));
}

function unitVector(values: Int8Array): Float32Array {
  const length = Math.sqrt(values.reduce((total, value) => total + value * value, 0));
  return new Float32Array(values).map((value) => value / length);
}

const toBase64 = (values: Int8Array): string => btoa(String.fromCharCode(...new Uint8Array(values.buffer)));

function fromBase64(text: string): Int8Array {
  const bytes = atob(text);
  return new Int8Array(bytes.length).map((_, at) => bytes.charCodeAt(at));
}

function parsed(line = ''): unknown {
  try {
    return JSON.parse(line);
  } catch {
    return undefined;
  }
}

/**
 * Rounded vectors by the hash of their text. Inference is not portable to the last bit, so jobs see only these,
 * whether they were just made or were read from a file.
 */
export class VectorSet {
  private constructor(
    private readonly origin: { model: string; revision: string | null },
    private readonly entries: ReadonlyMap<string, Entry>,
    private readonly file?: string,
  ) {}

  static of(texts: readonly string[], { model, revision, vectors, cut }: Embedded): VectorSet {
    const entries = texts.map(
      (text, i) => [sha256(text), { values: round(vectors[i]!), cut: cut[i]! }] as const,
    );
    return new VectorSet({ model, revision }, new Map(entries));
  }

  static read(file: InputFile): VectorSet {
    const lines = readText(file).split(/\r\n?|\n/);
    const first = parsed(lines[0]);
    const { data: header } = Header.safeParse(first);
    const place = { file: file.name };
    if (!header) {
      const format = valueAt(first, 'format') ?? FORMAT;
      const cause =
        format === FORMAT ? 'It does not begin as a vectors file does' : `Its format is ${quote(format)}`;
      refuse('bad_vectors', `${cause}. This version of Floor reads ${quote(FORMAT)}.`, place);
    }

    const [faults, stated] = [new FaultList(), `the first line says ${header.dimensions}`];
    const entries = new Map<string, Entry>();
    for (const [index, line] of lines.entries()) {
      if (index === 0 || line.trim() === '') continue;
      const { data } = Line.safeParse(parsed(line));
      const values = data && fromBase64(data.vector);
      const fault = (message: string): void =>
        faults.add({ code: 'bad_vectors', ...place, line: index + 1, message });
      if (!values) fault("It is not a text's hash with its vector. The file may be cut off.");
      else if (values.length !== header.dimensions)
        fault(`The vector has ${countOf(values.length, 'number')}, and ${stated}.`);
      else if (!values.some(Boolean)) fault('The vector is all zeros.');
      else if (entries.has(data.sha256)) fault('An earlier line has the vector of the same text.');
      else entries.set(data.sha256, { values, cut: data.cut ?? false });
    }
    faults.throwIfAny();
    const counts = `It has ${countOf(entries.size, 'vector')}, and its first line says ${header.count}.`;
    if (entries.size !== header.count) refuse('bad_vectors', counts, place);
    return new VectorSet({ model: header.model, revision: header.revision }, entries, file.name);
  }

  /** The vectors of just these texts, all of which must be here. */
  select(texts: readonly string[]): VectorSet {
    const keys = texts.map((text) => sha256(text));
    const missing = texts.filter((_, index) => !this.entries.has(keys[index]!));
    if (missing.length > 0) {
      // A job may ask for one text first, and a count would then pass for that of its whole input.
      const some = texts.length > 1 ? `${missing.length} of ${countOf(texts.length, 'text')}, such as ` : '';
      const message = `It has no vector for ${some}${quote(missing[0])}. Make it again from this input.`;
      refuse('bad_vectors', message, { file: this.file });
    }
    return new VectorSet(this.origin, new Map(keys.map((key) => [key, this.entries.get(key)!])), this.file);
  }

  /** These vectors, and those of any further texts that another set has. */
  with(other: VectorSet): VectorSet {
    return new VectorSet(this.origin, new Map([...other.entries, ...this.entries]), this.file);
  }

  /** At length 1, and the same on every engine. */
  vectorOf(text: string): Float32Array {
    return unitVector(this.entries.get(sha256(text))!.values);
  }

  private get dimensions(): number {
    return this.entries.values().next().value?.values.length ?? 0;
  }

  /** The file, which holds no text and does not depend on the order of the texts. */
  toText(): string {
    const header = { format: FORMAT, ...this.origin, dimensions: this.dimensions, count: this.entries.size };
    const lines = [...this.entries]
      .sort(([a], [b]) => compareText(a, b))
      .map(([key, { values, cut }]) => ({ sha256: key, vector: toBase64(values), cut: cut || undefined }));
    return jsonLines([header, ...lines]);
  }

  describe(): Omit<Embeddings, 'sha256'> {
    const cut = [...this.entries.values()].filter((entry) => entry.cut).length;
    return { ...this.origin, dimensions: this.dimensions, texts: this.entries.size, cut };
  }
}
