import type { Level } from '@floor/certify';
import { listSome } from '@floor/core';

/** A level in words. The user's own readers go by their names, where those are known. */
export function levelOf(level: Level, readers: readonly { name: string }[] = []): string {
  const own = readers
    .filter(({ name }) => name.startsWith('user:'))
    .map(({ name }) => name.slice('user:'.length));
  return {
    lexical: 'word-level classifiers',
    embeddings: 'word-level classifiers and a pretrained encoder',
    custom: `word-level classifiers and ${listSome(own) || 'the named ones'}`,
  }[level];
}
