import type { Speller } from '@floor/core';
import { type CommandSpeller, spellAsFlag } from '@floor/pipeline';
import type { Control, Form } from './form.js';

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

/** Words a command as its page and the controls to set there, if the site has that page. */
export const spellAsPage =
  (forms: readonly Form[]): CommandSpeller =>
  ({ name, options }) => {
    const form = forms.find((each) => each.name === name);
    if (!form) return undefined;
    const spell = spellAsControl(form.controls);
    const settings = Object.entries(options).flatMap(([key, given]) => {
      const control = form.controls.find((each) => each.key === key);
      const value = typeof given === 'boolean' ? given : given.join(', ');
      return (control && spell(key, control.kind === 'file' ? undefined : value)) ?? [];
    });
    return `the ${form.title} page${settings.length > 0 ? `, with ${settings.join(' and ')}` : ''}`;
  };
