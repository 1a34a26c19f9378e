import type { Certificate } from '@floor/certify';
import { withThousands } from '@floor/core';
import { type Entry, failingGates, shareKept, threePlaces, totalsOf } from '@floor/status';
import type { ComponentChildren, JSX } from 'preact';
import { SHAPE_NAMES } from '../shapes.js';
import { Provenance } from './provenance.js';

interface Column {
  title: string;
  cell: (entry: Entry) => ComponentChildren;
  /** What it sorts by, if not by its text. */
  value?: (certificate: Certificate) => number;
  isNumber?: boolean;
}

const TONES = { CERTIFIED: 'good', NOT_CERTIFIED: 'bad', NOT_CERTIFIABLE: 'bad' } as const;
const REASONS = new Map([
  ['source_below_floor', 'source too small'],
  ['kept_below_floor', 'too few rows kept'],
  ['filter_reached_floor_with_cues', 'cues left at the minimum size'],
]);

export function Status({ status, reasons }: Pick<Certificate, 'status' | 'reasons'>): JSX.Element {
  const tone = reasons.includes('source_below_floor') ? 'unsure' : TONES[status];
  return (
    <>
      <span class={`status ${tone}`}>{status}</span>
      <small>{REASONS.get(reasons[0] ?? '')}</small>
    </>
  );
}

function Kept({ certificate }: Entry): JSX.Element {
  const { source, split } = certificate;
  return (
    <>
      {withThousands(source.n)} → {withThousands(split.n)}
      <small>{shareKept(certificate)} kept</small>
    </>
  );
}

function Worst({ certificate: { heldOut } }: Entry): JSX.Element {
  return (
    <>
      {threePlaces(heldOut.worst?.astar)}
      <small>{heldOut.worst?.name}</small>
    </>
  );
}

const SIZE: Column = { title: 'Source → kept', cell: Kept, value: ({ source }) => source.n, isNumber: true };
const COLUMNS: Column[] = [
  { title: 'Status', cell: ({ certificate }) => <Status {...certificate} /> },
  SIZE,
  {
    title: 'Minimum',
    cell: ({ certificate }) => withThousands(certificate.floor),
    value: ({ floor }) => floor,
    isNumber: true,
  },
  {
    title: 'Failing gates',
    cell: ({ certificate }) => <small class="gates">{failingGates(certificate).join('\n') || 'none'}</small>,
    value: (certificate) => failingGates(certificate).length,
  },
  { title: 'Worst probe', cell: Worst, value: ({ heldOut }) => heldOut.worst?.astar ?? 0, isNumber: true },
];
const ABOUT: Column[] = [
  { title: 'Licence', cell: ({ set }) => set.licence },
  { title: 'Shape', cell: ({ certificate }) => SHAPE_NAMES[certificate.shape] },
];
const BOUND: Column = {
  title: 'Bound',
  cell: ({ certificate }) => threePlaces(certificate.bound),
  value: ({ bound }) => bound ?? 1,
  isNumber: true,
};

export function StatusTable({
  entries,
  protocol,
  label,
}: {
  label: string;
  entries: readonly Entry[];
  protocol: Entry['protocol'];
}): JSX.Element {
  const columns = [...COLUMNS, ...(protocol === 'v1' ? [] : [BOUND]), ...ABOUT];
  const totals = totalsOf(entries, protocol);
  const classOf = ({ isNumber }: Partial<Column>): string | undefined => (isNumber ? 'number' : undefined);
  return (
    <div class="scroll" role="group" tabIndex={0} aria-label={label}>
      <table class="sets">
        <thead>
          <tr>
            {[{ title: 'Set' }, ...columns].map((column) => (
              <th scope="col" class={classOf(column)} aria-sort={column === SIZE ? 'descending' : undefined}>
                <button type="button" data-sort>
                  {column.title}
                </button>
              </th>
            ))}
          </tr>
        </thead>
        {entries
          .filter((entry) => entry.protocol === protocol)
          .sort((a, b) => b.certificate.source.n - a.certificate.source.n)
          .map((entry) => (
            <tbody>
              <tr>
                <th scope="row">
                  <a href={`status/${entry.id}.html`}>{entry.set.name}</a>
                  <small>{entry.set.credit}</small>
                </th>
                {columns.map((column) => (
                  <td class={classOf(column)} data-value={column.value?.(entry.certificate)}>
                    {column.cell(entry)}
                  </td>
                ))}
              </tr>
              <tr class="reproduce">
                <td colSpan={columns.length + 1}>
                  <details>
                    <summary aria-label={`Reproduce ${entry.set.name}`}>Reproduce</summary>
                    <Provenance entry={entry} />
                  </details>
                </td>
              </tr>
            </tbody>
          ))}
        <tfoot>
          <tr>
            <th scope="row">All {totals.sets} sets</th>
            <td>{totals.certified} certified</td>
            <td class="number">
              {withThousands(totals.source)} → {withThousands(totals.kept)}
            </td>
            <td colSpan={columns.length - 2} />
          </tr>
        </tfoot>
      </table>
    </div>
  );
}
