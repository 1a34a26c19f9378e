import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { type Control, type Dropped, droppedIn, type Value } from '../forms/form.js';
import type { Inspection } from '../workers/answers.js';
import { ColumnMenu } from './column-menu.js';
import { FileDrop } from './file-drop.js';

interface Props {
  control: Control;
  value: Value | undefined;
  onChange: (value: Value | undefined) => void;
  onDrop: (dropped: Promise<Dropped[]>) => void;
  inspection?: Inspection;
  fault?: string;
}

export const Fault = ({ id, message }: { id: string; message?: string }): JSX.Element | null =>
  message === undefined ? null : (
    <p class="fault" id={`${id}-fault`} role="alert">
      {message}
    </p>
  );

function Input({ control, value, onChange, onDrop, inspection, fault }: Props): JSX.Element {
  const { key: id, kind, multiple, choices, unset } = control;
  const described = [control.help && `${id}-help`, fault && `${id}-fault`].filter(Boolean).join(' ');
  const input = { id, 'aria-describedby': described || undefined, 'aria-invalid': fault ? true : undefined };
  const list = [value ?? []].flat() as string[];
  const setList = (next: string[]): void => onChange(multiple && next.length > 0 ? next : next[0]);
  // What is typed stays as typed, even a blank line that adds nothing to the list.
  const [typed, setTyped] = useState('');
  const linesOf = (text: string): string[] => (multiple ? text.split('\n') : [text]).filter(Boolean);
  const onInput = ({ currentTarget }: { currentTarget: { value: string } }): void => {
    setTyped(currentTarget.value);
    setList(linesOf(currentTarget.value));
  };

  if (kind === 'file') return <FileDrop {...{ control, input, onChange, onDrop }} held={droppedIn(value)} />;
  if (kind === 'toggle') {
    const toggle = (): void => onChange(value === undefined ? control.sets : undefined);
    return <input {...input} type="checkbox" checked={value !== undefined} onChange={toggle} />;
  }
  const offered = choices ?? (control.names && inspection?.names?.[control.names]);
  if (offered && multiple) {
    const toggle = (choice: string): void =>
      setList(offered.filter((each) => list.includes(each) !== (each === choice)));
    return (
      <div {...input} class="boxes" role="group" aria-label={control.label}>
        {offered.map((choice) => (
          <label>
            <input type="checkbox" checked={list.includes(choice)} onChange={() => toggle(choice)} /> {choice}
          </label>
        ))}
      </div>
    );
  }
  if (offered) {
    return (
      <select {...input} value={list[0] ?? ''} onChange={onInput}>
        <option value="">{choices ? `Default${unset ? `: ${unset}` : ''}` : 'None'}</option>
        {[...new Set([...offered, ...list])].map((choice) => (
          <option value={choice}>{choice}</option>
        ))}
      </select>
    );
  }
  if (kind === 'column' && inspection?.keys) {
    const read = inspection.read?.[id] ?? (inspection.shape && []);
    const menu = { control, input, read, keys: inspection.keys };
    return <ColumnMenu {...menu} chosen={list} onChange={setList} />;
  }
  const shown = linesOf(typed).join('\n') === list.join('\n') ? typed : list.join('\n');
  const typing = { ...input, value: shown, onInput, spellcheck: false, autocomplete: 'off' };
  if (multiple) return <textarea {...typing} rows={2} placeholder="One on each line" />;
  return <input {...typing} type="text" placeholder={unset} />;
}

/** One control, with its label, its help and the message that it can mend. */
export function Field(props: Props): JSX.Element {
  const { key, kind, label, help } = props.control;
  return (
    <div class={`field field-${kind}`} data-control={key}>
      <label for={key}>{label}</label>
      <Input {...props} />
      {help && (
        <p class="help" id={`${key}-help`}>
          {help}
        </p>
      )}
      <Fault id={key} message={props.fault} />
    </div>
  );
}
