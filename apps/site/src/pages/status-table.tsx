import type { Certificate } from '@floor/certify';
import { withThousands } from '@floor/core';
import { type Entry, NOT_REPRODUCED, failingGates, shareKept, threePlaces, totalsOf } from '@floor/status';
import type { ComponentChildren, JSX } from 'preact';
import { SHAPE_NAMES } from '../forms/form.js';
import { Table } from '../parts.js';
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

/** A cell's content, with a remark below it. */
const remarked = (content: ComponentChildren, remark?: string): ComponentChildren => [
  content,
  <small>{remark}</small>,
];

function statusOf({
  status,
  reasons = [],
}: Pick<Certificate, 'status'> & Partial<Certificate>): ComponentChildren {
  const tone = reasons.includes('source_below_floor') ? 'unsure' : TONES[status];
  return remarked(<span class={`status ${tone}`}>{status}</span>, REASONS.get(reasons[0] ?? ''));
}

const fromTo = (source: number, kept: number): string => `${withThousands(source)} → ${withThousands(kept)}`;
const keptOf = ({ certificate }: Entry): ComponentChildren =>
  remarked(fromTo(certificate.source.n, certificate.split.n), `${shareKept(certificate)} kept`);
const worstOf = (worst: { name: string; astar: number } | null): ComponentChildren =>
  remarked(threePlaces(worst?.astar), worst?.name);

const SIZE: Column = {
  title: 'Source → kept',
  cell: keptOf,
  value: ({ source }) => source.n,
  isNumber: true,
};
const COLUMNS: Column[] = [
  { title: 'Status', cell: ({ certificate }) => statusOf(certificate) },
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
  {
    title: 'Worst probe',
    cell: ({ certificate }) => worstOf(certificate.heldOut.worst),
    value: ({ heldOut }) => heldOut.worst?.astar ?? 0,
    isNumber: true,
  },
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

type Props = Pick<Entry, 'protocol'> & { label: string; entries: readonly Entry[] };

export function StatusTable({ entries, protocol, label }: Props): JSX.Element {
  const columns = [...COLUMNS, ...(protocol === 'v1' ? [] : [BOUND]), ...ABOUT];
  const totals = totalsOf(entries, protocol);
  const classOf = ({ isNumber }: Partial<Column>): string | undefined => (isNumber ? 'number' : undefined);
  const head = [{ title: 'Set' }, ...columns].map((column) => (
    <th scope="col" class={classOf(column)} aria-sort={column === SIZE ? 'descending' : undefined}>
      <button type="button" data-sort>
        {column.title}
      </button>
    </th>
  ));
  const own = entries.filter((entry) => entry.protocol === protocol);
  own.sort((a, b) => b.certificate.source.n - a.certificate.source.n);
  return (
    <Table label={label} kind="sets" head={head}>
      {own.map((entry) => (
        <tbody>
          <tr>
            <th scope="row">
              {remarked(<a href={`status/${entry.id}.html`}>{entry.set.name}</a>, entry.set.credit)}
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
          <td class="number">{fromTo(totals.source, totals.kept)}</td>
          <td colSpan={columns.length - 2} />
        </tr>
      </tfoot>
    </Table>
  );
}

export function NotReproduced(): JSX.Element {
  const head = ['Set', 'Licence', SIZE.title, 'Published status', 'Worst probe'].map((title, at) => (
    <th scope="col" class={at === 2 || at === 4 ? 'number' : undefined}>
      {title}
    </th>
  ));
  const sampled = (from?: number): string => (from ? `, sampled from ${withThousands(from)}` : '');
  return (
    <Table label="Sets published and not reproduced" kind="sets" head={head}>
      {NOT_REPRODUCED.map(({ name, credit, licence, source, sampledFrom, kept, unit, status, worst }) => (
        <tbody>
          <tr>
            <th scope="row">{remarked(name, credit)}</th>
            <td>{licence}</td>
            <td class="number">{remarked(fromTo(source, kept), unit + sampled(sampledFrom))}</td>
            <td>{statusOf({ status })}</td>
            <td class="number">{worstOf(worst)}</td>
          </tr>
        </tbody>
      ))}
    </Table>
  );
}
