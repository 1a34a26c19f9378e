import { countOf, sentences, withThousands } from '@floor/core';
import type { DriftResult, FloorTest } from '@floor/drift';
import { note, type Part, section, table } from '../blocks.js';
import { fixed, percent, pValue } from '../format.js';
import type { Section } from '../report.js';

const MOST_ENGINES = 20;

type Row = { label: string; n: number; moved: number; expectedMoved: number | null; p?: string };

function testRow(label: string, { cellsWithFloor, moved, expectedMoved, verdict, adjP }: FloorTest): Row {
  const p = pValue(verdict === 'UNTESTABLE' ? null : adjP);
  return { label, n: cellsWithFloor ?? 0, moved: moved ?? 0, expectedMoved, p };
}

export function sensitivitySection(result: DriftResult): Part<Section> {
  if (!result.cellsWithFloor) return false;
  const { onePair, repeatedInBoth, withinTarget, drawTarget, engines } = result.sensitivity;
  const bands = result.bands.filter(({ n }) => n > 0);
  const rows: Row[] = [
    ...bands.map((b) => ({ ...b, label: `floor ${fixed(b.lowestFloor, 4)} to ${fixed(b.highestFloor, 4)}` })),
    testRow('floor from one pair', onePair),
    testRow('2+ draws in both waves', repeatedInBoth),
    testRow(`at most ${countOf(drawTarget ?? 0, 'draw')} a wave`, withinTarget),
    ...engines.slice(0, MOST_ENGINES).map((test) => testRow(`engine ${test.engine}`, test)),
  ];
  const counts = table(rows, {
    Cells: ({ label }) => label,
    n: ({ n }) => n,
    Moved: ({ moved, n }) => sentences(withThousands(moved), n > 0 && `(${percent(moved / n)})`),
    'By chance': ({ expectedMoved }) => fixed(expectedMoved, 1),
    p: ({ p }) => p,
  });
  const terms = note(
    ...result.bandTies.map(
      ({ afterBand, floor, cells }) =>
        `The cut after band ${afterBand} divides ${countOf(cells, 'cell')} tied at ${fixed(floor, 4)}.`,
    ),
    engines.length > MOST_ENGINES && `The JSON result has all ${countOf(engines.length, 'engine')}.`,
    engines.length > 1 &&
      engines.some(({ p }) => p !== null) &&
      'These p-values are not adjusted for the number of rows.',
  );
  return section('Sensitivity', counts, terms);
}
