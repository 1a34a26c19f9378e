import { InputError } from '@floor/core';
import type { InputFile } from '@floor/io';
import type { Target } from './target.js';

export type Attempt = { outcome: 'read' | 'refused' } | { outcome: 'failed'; cause: string };

export async function attempt(target: Target, file: InputFile): Promise<Attempt> {
  try {
    await target.run(file);
    return { outcome: 'read' };
  } catch (error) {
    if (error instanceof InputError) return { outcome: 'refused' };
    const cause = error instanceof Error ? (error.stack ?? error.message) : String(error);
    return { outcome: 'failed', cause: cause.split('\n').slice(0, 4).join('\n') };
  }
}
