import type { JSX } from 'preact';
import type { ControlOf } from '../jobs/job.js';

interface Props {
  control: ControlOf<'column'>;
  keys: readonly string[];
  chosen: readonly string[];
  /** What Floor reads in this role while nothing is chosen. */
  recognised: readonly string[];
  onChange: (chosen: string[]) => void;
  input: { id: string };
}

/** A menu of the file's columns. A role that takes several has a menu for each, and one more to add another. */
export function ColumnMenu({ control, keys, chosen, recognised, onChange, input }: Props): JSX.Element {
  const current = chosen.length > 0 ? chosen : recognised;
  const offered = [...new Set([...keys, ...current, ...(control.none ? ['none'] : [])])];
  const menus = control.multiple && current.length > 0 ? [...current, undefined] : [current[0]];
  const set = (at: number, key: string): void =>
    onChange(key === '' ? current.toSpliced(at, 1) : current.toSpliced(at, 1, key));
  const blankAt = (at: number): string => {
    if (at === current.length && at > 0) return 'Add a column…';
    return current.length > 1 ? 'Remove this column' : control.unset;
  };

  return (
    <div class="menus">
      {menus.map((key, at) => (
        <select
          {...(at === 0 ? input : { 'aria-label': `${control.label}, column ${at + 1}` })}
          class={key === undefined ? 'unset' : undefined}
          value={key ?? ''}
          onChange={({ currentTarget }) => set(at, currentTarget.value)}
        >
          <option value="">{blankAt(at)}</option>
          {offered.map((name) => (
            <option value={name}>{name}</option>
          ))}
        </select>
      ))}
    </div>
  );
}
