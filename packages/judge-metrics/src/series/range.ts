import { countOf, FaultList, listSome, optionName, refuse, type Scale, type Warning } from '@floor/core';
import { type Judgment, parseScale, scaleText, TOLERANCE } from '@floor/results';
import type { Settings } from '../options.js';

/** The scale that was asked for, or else the one that the formats fix. It is never taken from the scores. */
export function chooseScale(
  judgments: Judgment[],
  asked: string | undefined,
  warnings: Warning[],
): Scale | null {
  const scored = judgments.filter(({ axes, referenceAxes, source }) => axes ?? referenceAxes ?? source.scale);
  const sources = [...new Set(scored.map(({ source }) => source))];
  const fixed = new Set(sources.flatMap(({ scale }) => (scale ? [scaleText(scale)] : [])));
  if (fixed.size > 1) {
    const message = `The files are on different scales (${[...fixed].join(' and ')}). Give them one at a time.`;
    refuse('mixed_scales', message);
  }
  const [usual] = fixed;
  if (asked !== undefined) {
    const scale = parseScale(asked);
    if (usual !== undefined && usual !== scaleText(scale)) {
      const message = `This format is scored ${usual}, but the scale ${scaleText(scale)} was asked for, and is used.`;
      warnings.push({ code: 'scale_overridden', message });
    }
    return scale;
  }
  const unscaled = sources.find(({ scale }) => !scale);
  if (!unscaled) return usual === undefined ? null : parseScale(usual);
  refuse(
    'missing_scale',
    `The rows do not say what scale they are on. Give the rubric's range, as in ${optionName('scale', '1-5')}.`,
    { file: unscaled.file, option: 'scale' },
  );
}

/** Refuses, removes or keeps the scores that lie outside the scale. Nothing is clamped. */
export function checkRange(
  judgments: readonly Judgment[],
  scale: Scale,
  policy: Settings['outOfRange'],
  warnings: Warning[],
): void {
  const faults = new FaultList();
  const places: string[] = [];
  const isOutside = (score: number) => score < scale.min - TOLERANCE || score > scale.max + TOLERANCE;
  for (const judgment of judgments) {
    for (const side of ['axes', 'referenceAxes'] as const) {
      const score = judgment[side]?.find(isOutside);
      if (score === undefined) continue;
      const { source, row } = judgment;
      places.push(`${source.file} row ${row} (${score})`);
      if (policy === 'missing') judgment[side] = undefined;
      if (policy ? policy !== 'fail' : score === source.format.counts) continue;
      const message = `The ${side === 'axes' ? '' : "reference's "}score ${score} is outside the scale ${scaleText(scale)}. To go on, give ${optionName('outOfRange', 'missing')} or ${optionName('outOfRange', 'keep')}.`;
      faults.add({ code: 'out_of_range', file: source.file, row, message, option: 'outOfRange' });
    }
  }
  faults.throwIfAny();
  const message = `${countOf(places.length, 'score')} outside ${scaleText(scale)}, ${policy === 'missing' ? 'taken as unscored' : 'kept as given'}: ${listSome(places, 3)}.`;
  if (places.length > 0) warnings.push({ code: 'out_of_range', message });
}
