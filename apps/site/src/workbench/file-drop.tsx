import { countOf } from '@floor/core';
import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import type { Control, Dropped } from '../forms/form.js';
import { fromDialog, fromDrag } from './dropped.js';

interface Props {
  control: Control;
  held: Dropped[];
  onDrop: (dropped: Promise<Dropped[]>) => void;
  onChange: (held: Dropped[] | undefined) => void;
  /** Ties the input to its label, help and message. */
  input: { id: string; 'aria-describedby'?: string; 'aria-invalid'?: boolean };
}

export function sizeOf(...blobs: Blob[]): string {
  const size = blobs.reduce((total, blob) => total + blob.size, 0);
  if (size < 1000) return `${size} B`;
  return size < 1e6 ? `${Math.round(size / 1e3)} kB` : `${(size / 1e6).toFixed(1)} MB`;
}

export function FileDrop({ control, held, onDrop, onChange, input }: Props): JSX.Element {
  const { multiple, group } = control;
  const [isOver, setOver] = useState(false);
  const choose = ({ currentTarget }: { currentTarget: HTMLInputElement }): void => {
    onDrop(Promise.resolve(fromDialog(currentTarget.files)));
    // So that the same file can be chosen again once it is mended.
    currentTarget.value = '';
  };
  const remove = (gone: Dropped): void => {
    onChange(held.length > 1 ? held.filter((other) => other !== gone) : undefined);
    document.getElementById(input.id)?.focus();
  };
  const adds = multiple && !held.some(({ isExample }) => isExample);
  const isLarge = group === 'inputs' && held.length === 0;

  return (
    <>
      <div
        class={`drop${isLarge ? ' drop-large' : ''}${isOver ? ' drop-over' : ''}`}
        onDragOver={() => setOver(true)}
        onDragLeave={() => setOver(false)}
        onDrop={(event) => {
          event.preventDefault();
          event.stopPropagation();
          setOver(false);
          onDrop(fromDrag(event.dataTransfer!));
        }}
      >
        <input {...input} type="file" multiple={multiple === true || group === 'inputs'} onChange={choose} />
        <span aria-hidden="true">
          {held.length === 0 && `Drop ${multiple ? 'files' : 'a file'} here, or `}
          {held.length > 0 && `To ${adds ? 'add more' : 'replace'}, drop or `}
          <u>browse</u>
        </span>
      </div>
      {group === 'inputs' && (
        <div class="folder">
          <input type="file" {...{ webkitdirectory: true }} aria-label="A folder" onChange={choose} />
          <u aria-hidden="true">Choose a folder</u>
        </div>
      )}
      {held.length > 0 && (
        <ul class="chosen">
          {held.map((each) => (
            <li>
              <span>{each.path.split('/').at(-1)}</span>
              <small>
                {each.files[0]?.name !== each.path && `${countOf(each.files.length, 'file')}, `}
                {sizeOf(...each.files)}
              </small>
              <button type="button" aria-label={`Remove ${each.path}`} onClick={() => remove(each)}>
                ×
              </button>
            </li>
          ))}
        </ul>
      )}
    </>
  );
}
