import { countOf, withThousands } from '@floor/core';
import type { DriftResult, FloorTest } from '@floor/drift';
import { fixed, pValue } from '../format.js';
import type { Report } from '../report.js';

/** The moved count, which never appears without what chance alone would give. */
export function describeMoved({ moved, cellsWithFloor, expectedMoved }: FloorTest): string {
  const chance =
    expectedMoved === null ? 'up to half move' : `${fixed(expectedMoved, 1)} are expected to move`;
  return `${withThousands(moved ?? 0)} of ${countOf(cellsWithFloor ?? 0, 'cell')} moved, where ${chance} by chance`;
}

function whyUntestable(result: DriftResult): string {
  if (result.cellsWithFloor === null) return 'Gap pairs allow the gap test, but not the floor test.';
  if (result.cells === 0) return "No cell can be compared: each question's text differs between its waves.";
  if (result.cellsWithFloor === 0) {
    return 'No cell has a pair of repeats, so there is no floor against which to judge a change of wording.';
  }
  return result.source === 'release'
    ? `${describeMoved(result)}. A cells file holds no answers, so the count cannot be tested.`
    : `Too few draws to tell: no result from ${countOf(result.cellsWithFloor, 'such cell')} could reach p < 0.05.`;
}

export function verdictOf(result: DriftResult): Report['verdict'] {
  const { verdict: label, adjP, confirmed, p } = result;
  if (label === 'UNTESTABLE') return { label, tone: 'unsure', summary: whyUntestable(result) };
  const test = `(p = ${pValue(adjP)})`;
  if (label === 'DRIFT') {
    const bySize = p! >= 0.05 ? ' The evidence is the size of the changes, not their number.' : '';
    const summary = `The answers changed by more than repeats differ ${test}. ${describeMoved(result)}.${bySize}`;
    return { label, tone: 'bad', summary };
  }
  const alone = confirmed ? ` Taken singly, ${countOf(confirmed, 'cell')} did change.` : '';
  const summary = `No change beyond the noise of repeats was found overall ${test}. ${describeMoved(result)}.${alone}`;
  return { label, tone: confirmed ? 'unsure' : 'good', summary };
}

export function nextSteps(result: DriftResult): string[] {
  const { source, verdict, confirmed, tooFewDraws, drawsNeeded, cells } = result;
  if (source === 'release')
    return ['Run floor drift on the observations to test the count and confirm cells.'];
  if (cells === 0) return ['Name two waves that asked the same questions, with --early and --late.'];
  if (verdict === 'UNTESTABLE') {
    return ['Capture more questions, with 3 or more draws each: floor run PACK --wave NAME --repeats 5'];
  }
  const steps = [];
  if (verdict === 'DRIFT' || confirmed) {
    steps.push('Check whether the meaning changed too: the HTML report shows the answers side by side.');
  }
  if (tooFewDraws) steps.push(`To confirm single cells, capture ${drawsNeeded!} draws per wave.`);
  return steps;
}
