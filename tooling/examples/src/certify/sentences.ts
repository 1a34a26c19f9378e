import type { Random } from '@floor/stats';

const SYLLABLES = 'ba bel cor da dun el fen gal hal is kel lo mar nor os pel ral sen tor ul ven wy'.split(
  ' ',
);

const TOPICS = {
  geography: {
    subjects: [
      'The river',
      'The old harbour of',
      'The highest pass in',
      'The salt marsh of',
      'The northern shore of',
    ],
    verbs: ['lies beside', 'drains into', 'borders', 'was first mapped from', 'can be seen from'],
    endings: [
      'in the dry season',
      'along its eastern edge',
      'at low tide',
      'for most of its length',
      'above the tree line',
    ],
  },
  history: {
    subjects: [
      'The council of',
      'The last duke of',
      'The weavers of',
      'The second fleet of',
      'The great library at',
    ],
    verbs: ['made peace with', 'paid tribute to', 'was moved to', 'traded grain with', 'broke away from'],
    endings: [
      'after the long winter',
      'during the third census',
      'before the flood',
      'under a new charter',
      'within a decade',
    ],
  },
  science: {
    subjects: ['The mineral', 'The blue moth of', 'The enzyme', 'The comet', 'The dwarf fern of'],
    verbs: ['was isolated from', 'reacts with', 'is named after', 'is often mistaken for', 'outlasts'],
    endings: [
      'at room temperature',
      'in thin air',
      'under polarised light',
      'in field trials',
      'by a wide margin',
    ],
  },
};

export type Topic = keyof typeof TOPICS;

const oneOf = <Item>(items: readonly Item[], random: Random): Item => items[random.below(items.length)]!;

export const someTopic = (random: Random): Topic => oneOf(Object.keys(TOPICS) as Topic[], random);

export function someName(random: Random): string {
  const name = Array.from({ length: 2 + random.below(2) }, () => oneOf(SYLLABLES, random)).join('');
  return name[0]!.toUpperCase() + name.slice(1);
}

/** The parts of a statement about an invented world. */
export function someStatement(
  topic: Topic,
  random: Random,
): { subject: string; verb: string; object: string; ending: string } {
  const { subjects, verbs, endings } = TOPICS[topic];
  return {
    subject: `${oneOf(subjects, random)} ${someName(random)}`,
    verb: oneOf(verbs, random),
    object: someName(random),
    ending: oneOf(endings, random),
  };
}
