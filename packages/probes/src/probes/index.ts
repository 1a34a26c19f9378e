import { OPTION_PROBES } from './option-probes.js';
import type { Probe } from './probe.js';
import { TEXT_PROBES } from './text-probes.js';

/** Every probe. The audit runs all the fixed ones that apply. @internal */
export const PROBES: readonly Probe[] = [...TEXT_PROBES, ...OPTION_PROBES];

/**
 * The probe of this name. Throws a RangeError if there is none.
 *
 * @example
 * probeNamed('negation').description; // 'the number of negations'
 */
export function probeNamed(name: string): Probe {
  const probe = PROBES.find((candidate) => candidate.name === name);
  if (!probe) throw new RangeError(`No probe is named ${name}`);
  return probe;
}
