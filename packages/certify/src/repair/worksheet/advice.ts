import { countOf } from '@floor/core';
import type { Benchmark, Shape } from '../../benchmark/benchmark.js';
import type { CueName } from '../../cues/describe.js';
import { comparisonOf, relationOf } from '../../cues/wording.js';

/** Why a row gives its answer away, and what edit would help, in plain words. */
export interface Advice {
  reason: string;
  edit: string;
}

export const NO_NAMED_CUE: Advice = {
  reason: 'the blind reader gets this row right from its wording as a whole',
  edit: 'reword it in the style of the other answers',
};

export function phraseAdvice(
  { feature, times, field = 'the text', pointsTo }: CueName,
  shape: Shape,
): Advice {
  const phrase = `“${feature}”${times ? ` ${times} times` : ''}`;
  const reason = `${field} has ${phrase}, which points to the label ${pointsTo}`;
  if (shape === 'labelled') return { reason, edit: `reword ${field} without ${phrase}` };
  const [one, all] =
    pointsTo === 'right' ? ['the right option', 'right option'] : ['a wrong option', 'wrong options'];
  return {
    reason: `${one} has ${phrase}, which points to ${pointsTo} options`,
    edit: `remove ${phrase} from the ${all}, or use it in every option`,
  };
}

/** In characters: a text's own length, the usual one of the others, and that of one of them, taken by lot. */
export interface Lengths {
  own: number;
  usual: number;
  drawn: number;
}

interface Measured {
  probe: string;
  /** Whether the right option, or the text, has the higher score. */
  isHigher: boolean;
  field: string | undefined;
  optionCount: number;
  lengths: Lengths;
}

export function measureAdvice({ shape, fields }: Benchmark, measured: Measured): Advice {
  const { probe, isHigher, field = '_all', optionCount, lengths } = measured;
  const relation = relationOf(probe, isHigher, fields);
  const opposite = relationOf(probe, !isHigher, fields);
  if (relation)
    return { reason: `${relation}, which points to this label`, edit: `reword it so that ${opposite!}` };

  const isText = shape === 'labelled';
  const subject = isText ? (field === '_all' ? 'the text' : field) : 'the right option';
  const others = isText ? 'is usual for the other labels' : optionCount > 2 ? 'the others' : 'the other';

  if (probe === 'length' || probe === 'relative_length') {
    const { own, usual, drawn } = lengths;
    const beside = (length: number): string =>
      `${countOf(Math.max(1, Math.round(Math.abs(own - length))), 'character')} ${own > length ? 'longer' : 'shorter'} than`;
    const isMiddling = probe === 'relative_length' && !isHigher;
    // Were every edit to aim at the usual length, being of just that length would be the next cue.
    const edit = `${own > drawn ? 'shorten' : 'lengthen'} ${subject} to about ${countOf(drawn, 'character')}`;
    return {
      reason: isMiddling
        ? `the right option is of middling length, ${beside(drawn)} another`
        : `${subject} is ${beside(usual)} ${others}`,
      edit: isText ? edit : `make the wrong options about as long as the right one, or ${edit}`,
    };
  }
  const stock = /^(all|none)_of_the_above$/.exec(probe)?.[1];
  if (stock) {
    return {
      reason: `“${stock} of the above” is ${isHigher ? 'right' : 'wrong'} here, as it mostly is`,
      edit: `put an answer of its own in place of “${stock} of the above”`,
    };
  }
  const { words, respect } = comparisonOf(probe, isHigher);
  const edit = isText ? `bring ${subject} closer to the other labels` : 'make the options alike';
  return { reason: `${subject} ${words} ${others}`, edit: `${edit} in ${respect}` };
}
