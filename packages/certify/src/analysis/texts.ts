import { Passage, readsAsEnglish, type TextRow } from '@floor/probes';

const LANGUAGE_SAMPLE = 2000;

/** Where each row's texts start among all of them. */
export function rowStartsOf(rows: readonly TextRow[]): Uint32Array {
  const starts = new Uint32Array(rows.length + 1);
  rows.forEach(({ texts }, row) => (starts[row + 1] = starts[row]! + texts.length));
  return starts;
}

export function isEnglish(rows: readonly TextRow[]): boolean {
  const step = Math.ceil(rows.length / LANGUAGE_SAMPLE);
  const some = rows.filter((_, row) => row % step === 0);
  return readsAsEnglish(
    some.flatMap(({ texts, question = '' }) => [...texts, question].map((text) => new Passage(text))),
  );
}
