// What balanced/1 runs. A probe or a reader that is added to Floor must not change its results, so each is named here.
import { type Probe, probeNamed } from '@floor/probes';

const POSITIONS = Array.from('ABCDEFGHIJKLMNOPQRSTUVWXYZ', (letter) => `position_${letter}`).join(' ');

export const SEEN_PROBES: readonly Probe[] =
  `lexicality words length shape alpha_first alpha_last negation hedge function punct digits caps word_len char_ngram
  characters telling_words ${POSITIONS} relative_length question_overlap likeness all_of_the_above none_of_the_above`
    .split(/\s+/)
    .map(probeNamed);

/** These learn from the kept rows, block by block. */
export const PROGRESSIVE_READERS = ['linear', 'trees', 'neighbours'] as const;

/** With vectors, these do too. */
export const EMBEDDING_READERS = ['embedding_linear', 'embedding_neighbours'] as const;

/** These learn from the removed rows. */
export const TRANSFER_READERS = [
  { name: 'transfer', reader: 'linear' },
  { name: 'transfer_words', reader: 'word_odds' },
] as const;
