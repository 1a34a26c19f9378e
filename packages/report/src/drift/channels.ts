import { countOf, quote, withThousands } from '@floor/core';
import type { ChannelResult, DriftResult } from '@floor/drift';
import { pValue } from '../format.js';
import type { Block, Section } from '../report.js';
import { table } from '../table.js';
import { cellNamer, changedCells, CHANNELS, describeChange } from './findings.js';

const BRIEF_ROWS = 8;
const MOST_ROWS = 500;

const ORDERS = {
  date: 'by date',
  name: 'by the numbers in their names, since they have no dates',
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
  const clearest = eachWave ? ' Each channel that is on is shown at its clearest wave.' : '';
  blocks.push({ kind: 'note', text: `Waves are in order ${ORDERS[waveOrder]}.${clearest}${model}` });
  return [{ title: 'Channels', blocks }];
}

/** The first rows, and on a page all the rest. */
function briefTable(titles: string[], rows: string[][], noun: string): Block[] {
  const rest = rows.slice(BRIEF_ROWS, MOST_ROWS);
  const blocks = [table(titles, rows.slice(0, BRIEF_ROWS), titles.length)];
  if (rest.length === 0) return blocks;
  return [
    ...blocks,
    { kind: 'note', text: `These are ${BRIEF_ROWS} of ${countOf(rows.length, noun)}.` },
    {
      kind: 'details',
      summary: `Show ${withThousands(rest.length)} more`,
      blocks: [table(titles, rest, titles.length)],
    },
  ];
}

const foundChange = (own: ChannelResult | null): boolean =>
  own?.verdict === 'DRIFT' || Boolean(own?.confirmed);

/** The waves in which a channel found a change. If only the test of the two ends did, it stands for the last wave. */
function findings(
  result: DriftResult,
  channel: 'facts' | 'meaning',
): { wave: string; own: ChannelResult | null }[] {
  const { timeline, channels, eachWave } = result;
  const waves = timeline.map(({ wave, channels: own }) => ({ wave, own: own[channel] }));
  const last = { wave: waves.at(-1)?.wave ?? 'late', own: channels[channel] };
  return (eachWave || !foundChange(last.own) ? waves : [...waves.slice(0, -1), last]).filter(({ own }) =>
    foundChange(own),
  );
}

/** Each wave's clearest cell comes first, so that a short list shows every wave. */
function byRank(waves: string[][][]): string[][] {
  return waves
    .flatMap((rows) => rows.map((row, rank) => ({ row, rank })))
    .sort((a, b) => a.rank - b.rank)
    .map(({ row }) => row);
}

export function changedSections(result: DriftResult): Section[] {
  const nameOf = cellNamer(result);
  return (['facts', 'meaning'] as const).flatMap((channel) => {
    const rows = byRank(
      findings(result, channel).map(({ wave, own }) =>
        changedCells(channel, own).map((cell) => [
          wave,
          nameOf(cell),
          ...(channel === 'facts' ? [cell.facts.map(describeChange).join('; ')] : []),
          cell.confirmed ? 'yes' : 'no',
        ]),
      ),
    );
    if (rows.length === 0) return [];
    const blocks = briefTable(
      ['Wave', 'Cell', ...(channel === 'facts' ? ['Change'] : []), 'Confirmed'],
      rows,
      'change',
    );
    if (rows.some((row) => row.at(-1) === 'no')) {
      blocks.push({ kind: 'note', text: 'A cell that is not confirmed may stand out by chance.' });
    }
    return { title: channel === 'facts' ? 'Facts that changed' : 'Answers that changed in meaning', blocks };
  });
}
