import { countOf } from '@floor/core';
import type { Shape } from '../../benchmark/benchmark.js';
import type { CueName } from '../../cues/describe.js';
import { COMPARED, relationOf } from '../../cues/wording.js';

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
  if (shape === 'labelled')
    return {
      reason: `${field} has ${phrase}, which points to the label ${pointsTo}`,
      edit: `reword ${field} without ${phrase}`,
    };
  return pointsTo === 'right'
    ? {
        reason: `the right option has ${phrase}, which points to right options`,
        edit: `remove ${phrase} from the right option, or use it in every option`,
      }
    : {
        reason: `a wrong option has ${phrase}, which points to wrong options`,
        edit: `remove ${phrase} from the wrong options, or use it in every option`,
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
  shape: Shape;
  field: string | undefined;
  fields: readonly string[];
  optionCount: number;
  lengths: Lengths;
}

export function measureAdvice({
  probe,
  isHigher,
  shape,
  field,
  fields,
  optionCount,
  lengths,
}: Measured): Advice {
  const relation = relationOf(probe, isHigher, fields);
  if (relation)
    return {
      reason: `${relation}, which points to this label`,
      edit: `reword it so that ${relationOf(probe, !isHigher, fields)!}`,
    };

  const isText = shape === 'labelled';
  const subject = isText
    ? field === undefined || field === '_all'
      ? 'the text'
      : field
    : 'the right option';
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
  const [high, low, respect] = COMPARED[probe] ?? [
    `scores higher on ${probe} than`,
    `scores lower on ${probe} than`,
    probe,
  ];
  return {
    reason: `${subject} ${isHigher ? high : low} ${others}`,
    edit: isText
      ? `bring ${subject} closer to the other labels in ${respect}`
      : `make the options alike in ${respect}`,
  };
}
