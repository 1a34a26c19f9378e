import { countOf } from '@floor/core';
import type { JSX } from 'preact';
import { Facts, Table } from '../parts.js';
import type { Inspection, Preview as Rows } from '../workers/answers.js';

interface Props {
  preview: Rows;
  described: Inspection['described'];
  isOpen: boolean;
}

export function Preview({ preview, described, isOpen }: Props): JSX.Element {
  const { file, format, total, columns, rows } = preview;
  const cellOf = (cell: string): JSX.Element => (
    <td dir="auto" class={cell.length > 30 ? 'sentence' : undefined}>
      {cell}
    </td>
  );
  const head = columns.map((column) => <th scope="col">{column}</th>);
  const body = rows.map((row) => <tr>{row.map(cellOf)}</tr>);
  return (
    <details class="preview" open={isOpen}>
      <summary>
        First rows of {file} <small>{`${format}, ${countOf(total, 'row')}`}</small>
      </summary>
      <Table label="First rows" head={head}>
        <tbody>{body}</tbody>
      </Table>
      {described && <Facts facts={described} label="How it is read" />}
    </details>
  );
}
