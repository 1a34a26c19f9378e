import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { type Control, filesIn, flagOfControl, type Value } from '../jobs/job.js';
import type { Inspection } from '../workers/messages.js';
import { ColumnMenu } from './column-menu.js';
import { FileDrop } from './file-drop.js';

interface Props {
  control: Control;
  value: Value | undefined;
  onChange: (value: Value | undefined) => void;
  inspection?: Inspection;
  fault?: string;
  isMain?: boolean;
}

export const Fault = ({ id, message }: { id: string; message?: string }): JSX.Element | null =>
  message === undefined ? null : (
    <p class="fault" id={`${id}-fault`} role="alert">
      {message}
    </p>
  );

const listOf = (value: unknown): string[] => (value === undefined ? [] : [value].flat().map(String));

function Input({ control, value, onChange, inspection, fault, isMain }: Props): JSX.Element {
  const { key: id } = control;
  const described = [control.help && `${id}-help`, fault && `${id}-fault`].filter(Boolean).join(' ');
  const input = { id, 'aria-describedby': described || undefined, 'aria-invalid': fault ? true : undefined };
  const isList = 'multiple' in control && control.multiple === true;
  const setList = (list: string[]): void => onChange(isList && list.length > 0 ? list : list[0]);
  // What is typed stays as typed, even a blank line that adds nothing to the list.
  const [typed, setTyped] = useState('');
  const text = (shown: string): string[] => (isList ? shown.split('\n') : [shown]).filter(Boolean);
  const shown = text(typed).join('\n') === listOf(value).join('\n') ? typed : listOf(value).join('\n');
  const onInput = ({ currentTarget }: { currentTarget: { value: string } }): void => {
    setTyped(currentTarget.value);
    setList(text(currentTarget.value));
  };

  if (control.kind === 'file')
    return <FileDrop {...{ control, input, onChange, isMain }} files={filesIn(value)} />;
  if (control.kind === 'toggle') {
    const toggle = (): void => onChange(value === undefined ? control.sets : undefined);
    return <input {...input} type="checkbox" checked={value !== undefined} onChange={toggle} />;
  }
  if (control.kind === 'choice') {
    return (
      <select {...input} value={shown} onChange={onInput}>
        <option value="">{control.unset}</option>
        {control.choices.map((choice) => (
          <option value={choice}>{choice}</option>
        ))}
      </select>
    );
  }
  if (control.kind === 'column' && inspection?.keys) {
    const mapping: Record<string, unknown> = inspection.recognised?.mapping ?? {};
    const lists = { keys: inspection.keys, chosen: listOf(value), recognised: listOf(mapping[id]) };
    return <ColumnMenu {...lists} control={control} input={input} onChange={setList} />;
  }
  const typing = { ...input, value: shown, onInput, spellcheck: false, autocomplete: 'off' };
  if (isList) return <textarea {...typing} rows={2} placeholder="One on each line" />;
  return <input {...typing} type="text" placeholder={control.unset} />;
}

/** One control, with its label, its help and the message that it can mend. */
export function Field(props: Props): JSX.Element {
  const { key, kind, label, help } = props.control;
  // Messages and reports name flags, so each control shows its own.
  const flag = flagOfControl(props.control);
  return (
    <div class={`field field-${kind}`} data-control={key}>
      <label for={key}>{label}</label>
      {flag && <code class="flag">{flag}</code>}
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
