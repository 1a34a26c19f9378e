import { quote, withThousands } from '@floor/core';
import type { DriftResult } from '@floor/drift';
import { pValue } from '../format.js';
import type { Section } from '../report.js';
import { table } from '../table.js';
import { CHANNELS } from './findings.js';

const ORDERS = {
  given: 'as given',
  date: 'by date',
  name: 'by their names, since they have no dates',
  appearance: 'as they first appear, since they have no dates',
};

export function channelsSection({ channels, on, eachWave, waveOrder, embeddings }: DriftResult): Section[] {
  if (waveOrder === null) return [];
  const rows = CHANNELS.flatMap((channel) => {
    const own = channels[channel];
    if (!own) return [];
    const name = on.includes(channel) ? channel : `${channel} (off)`;
    return [
      [
        name,
        own.verdict,
        pValue(own.adjP),
        String(own.level),
        withThousands(own.cells),
        withThousands(own.confirmed ?? 0),
      ],
    ];
  });
  const blocks = [table(['Channel', 'Verdict', 'p', 'Level', 'Cells', 'Confirmed'], rows, 2)];
  const model = embeddings ? ` Meaning is by the vectors of ${quote(embeddings.model)}.` : '';
  const clearest = eachWave ? ' Each channel is shown at its first alarm, or else at the last wave.' : '';
  blocks.push({ kind: 'note', text: `Waves are in order ${ORDERS[waveOrder]}.${clearest}${model}` });
  return [{ title: 'Channels', blocks }];
}
