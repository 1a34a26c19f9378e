import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import type { ControlOf } from '../jobs/job.js';

interface Props {
  control: ControlOf<'file'>;
  files: File[];
  onChange: (files: File[] | undefined) => void;
  /** Ties the input to its label, help and message. */
  input: { id: string; 'aria-describedby'?: string; 'aria-invalid'?: boolean };
  isMain?: boolean;
}

export function sizeOf({ size }: Blob): string {
  if (size < 1000) return `${size} B`;
  return size < 1e6 ? `${Math.round(size / 1e3)} kB` : `${(size / 1e6).toFixed(1)} MB`;
}

export function FileDrop({ control: { multiple }, files, onChange, input, isMain }: Props): JSX.Element {
  const [isOver, setOver] = useState(false);
  const [refusal, setRefusal] = useState('');
  const take = (list: FileList | null | undefined): void => {
    const chosen = Array.from(list ?? []);
    const isTooMany = !multiple && chosen.length > 1;
    setRefusal(isTooMany ? `This takes one file, and ${chosen.length} were dropped.` : '');
    if (chosen.length > 0 && !isTooMany) onChange(chosen);
  };
  const remove = (file: File): void => {
    onChange(files.length > 1 ? files.filter((other) => other !== file) : undefined);
    document.getElementById(input.id)?.focus();
  };
  const noun = multiple ? 'files' : 'a file';

  return (
    <>
      <div
        class={`drop${isMain && files.length === 0 ? ' drop-large' : ''}${isOver ? ' drop-over' : ''}`}
        onDragOver={() => setOver(true)}
        onDragLeave={() => setOver(false)}
        onDrop={(event) => {
          event.preventDefault();
          setOver(false);
          take(event.dataTransfer?.files);
        }}
      >
        <input
          {...input}
          type="file"
          multiple={multiple}
          onChange={({ currentTarget }) => {
            take(currentTarget.files);
            // So that the same file can be chosen again once it is mended.
            currentTarget.value = '';
          }}
        />
        <span aria-hidden="true">
          {files.length > 0 ? 'To replace, drop or ' : `Drop ${noun} here, or `}
          <u>browse</u>
        </span>
      </div>
      {refusal && (
        <p class="fault" role="alert">
          {refusal}
        </p>
      )}
      {files.length > 0 && (
        <ul class="chosen">
          {files.map((file) => (
            <li>
              <span>{file.name.split('/').at(-1)}</span>
              <small>{sizeOf(file)}</small>
              <button type="button" aria-label={`Remove ${file.name}`} onClick={() => remove(file)}>
                ×
              </button>
            </li>
          ))}
        </ul>
      )}
    </>
  );
}
