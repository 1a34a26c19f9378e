import type { Embeddings } from '@floor/certify';
import { countOf, type Embed, quote, sha256, type Warning, withThousands } from '@floor/core';
import type { InputFile } from '@floor/io';
import type { OutputFile } from '../outcome.js';
import type { Embedded } from './options.js';
import { VectorSet } from './vector-set.js';

/** The name of the file that a certificate's vectors are kept in. */
export const VECTORS_FILE = 'vectors.jsonl';

/** One job's source of vectors. It keeps those that it gave, so that the job can be repeated from a file. */
export class Vectors {
  private used: VectorSet | undefined;

  private constructor(
    private readonly source: (texts: readonly string[]) => Promise<VectorSet>,
    private readonly stored?: InputFile,
  ) {}

  static fromModel(embed: (texts: readonly string[]) => Promise<Embedded>): Vectors {
    return new Vectors(async (texts) => VectorSet.of(texts, await embed(texts)));
  }

  static fromFile(file: InputFile): Vectors {
    const all = VectorSet.read(file);
    return new Vectors((texts) => Promise.resolve(all.select(texts)), file);
  }

  readonly embed: Embed = async (texts) => {
    const given = await this.source(texts);
    // A text keeps its first vector, since an endpoint need not give the same one twice.
    const used = (this.used = this.used?.with(given) ?? given);
    return texts.map((text) => used.vectorOf(text));
  };

  /** The vectors file: the very one that was read, or else one of the vectors given so far. */
  fileNamed(name: string | undefined): OutputFile[] {
    return this.used && name !== undefined
      ? [{ name, content: this.stored?.bytes ?? this.used.toText() }]
      : [];
  }

  /** The file that it was read from, under this name. */
  storedAs(name: string): OutputFile[] {
    return this.stored ? [{ name, content: this.stored.bytes }] : [];
  }

  /** Adds what made the vectors to a result, with a warning of any texts that were cut. */
  recordIn(result: { embeddings?: Embeddings | null | undefined; warnings: Warning[] }): void {
    const [file] = this.fileNamed(VECTORS_FILE);
    if (!file) return;
    const { model, cut, texts } = (result.embeddings = {
      ...this.used!.describe(),
      sha256: sha256(file.content),
    });
    if (/multilingual/i.test(model))
      result.warnings = result.warnings.filter(({ code }) => code !== 'embeddings_language');
    const message = `${withThousands(cut)} of ${countOf(texts, 'text')} were longer than ${quote(model)} reads, and were cut to its length.`;
    if (cut > 0) result.warnings.push({ code: 'texts_cut', message });
  }
}
