import { present, quote } from '@floor/core';
import type { DriftResult } from '@floor/drift';
import { type Columns, note, type Part, section, table } from '../blocks.js';
import { pValue } from '../format.js';
import type { Section } from '../report.js';
import { CHANNELS } from './findings.js';

const ORDERS = {
  given: 'as given',
  date: 'by date',
  name: 'by their names, since they have no dates',
  appearance: 'as they first appear, since they have no dates',
};

export function channelsSection({
  channels,
  on,
  eachWave,
  waveOrder,
  embeddings,
}: DriftResult): Part<Section> {
  if (waveOrder === null) return false;
  const rows = present(CHANNELS.map((name) => channels[name] && { name, ...channels[name] }));
  const columns: Columns<(typeof rows)[number]> = {
    Channel: ({ name }) => (on.includes(name) ? name : `${name} (off)`),
    Verdict: ({ verdict }) => verdict,
    p: ({ adjP }) => pValue(adjP),
    Level: ({ level }) => String(level),
    Cells: ({ cells }) => cells,
    Confirmed: ({ confirmed }) => confirmed ?? 0,
  };
  const terms = note(
    `Waves are in order ${ORDERS[waveOrder]}.`,
    eachWave && 'Each channel is shown at its first alarm, or else at the last wave.',
    embeddings && `Meaning is by the vectors of ${quote(embeddings.model)}.`,
  );
  return section('Channels', table(rows, columns, 2), terms);
}
