import { InputError, optionName } from '@floor/core';
import type { Channel } from '../findings.js';

const CHANNELS: readonly Channel[] = ['wording', 'facts', 'meaning'];

/** The channels that set the verdict: those asked for, or all that can run. */
export function channelsOn(asked: readonly Channel[] | undefined, hasVectors: boolean): Channel[] {
  if (!asked?.length) return CHANNELS.filter((channel) => hasVectors || channel !== 'meaning');
  if (asked.includes('meaning') && !hasVectors) {
    const message = `The meaning channel needs vectors. Name a model with ${optionName('embeddings')}, or in a program give the function "embed".`;
    throw new InputError({ code: 'no_embeddings', message, option: 'embeddings' });
  }
  return CHANNELS.filter((channel) => asked.includes(channel));
}
