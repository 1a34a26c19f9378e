import type { Speller } from '@floor/core';
import { type ParsedCommand, spellAsFlag } from '@floor/pipeline';
import { type Control, type Form, MAIN, type Value } from './form.js';

/** Names an option by its control on the page. One that has no control is named by its flag. */
export const spellAsControl =
  (controls: readonly Control[]): Speller =>
  (option, value) => {
    const own = controls.filter((control) => (control.option ?? control.key) === option);
    const control = own.find(({ sets }) => sets === value) ?? own[0];
    if (!control) return spellAsFlag(option, value);
    const label = `“${control.label}”`;
    return value === undefined || control.kind === 'toggle' ? label : `${label} set to ${String(value)}`;
  };

/** A command as what a user would put in its form: paths by control, and other settings. */
export function filledIn(controls: readonly Control[], command: ParsedCommand): NonNullable<Form['example']> {
  const { paths, options } = command;
  const files: Record<string, string[]> = paths.length > 0 ? { [MAIN]: paths } : {};
  const values: Record<string, Value | undefined> = {};
  for (const { key, kind, sets, multiple } of controls.filter((control) => control.key in options)) {
    const given = options[key] as string[];
    if (kind === 'file') files[key] = given;
    else values[key] = sets ?? (multiple ? given : given[0]);
  }
  return { files, values };
}
