type Setting = string | number | boolean;

/** How a front end writes an option, alone or with a value. Undefined leaves the mention as it is. */
export type Speller = (option: string, value?: Setting) => string | undefined;

/** An option's key as a message names it. Each front end respells it: see `spellOptions`. @internal */
export function optionName(option: string, value?: Setting): string {
  return `\`${option}${value === undefined ? '' : `: ${JSON.stringify(value)}`}\``;
}

const QUOTED = String.raw`"(?:[^"\\\n]|\\.)*"`;
// A quoted text is the user's own, and is passed over whatever it holds.
const MENTION = new RegExp(
  `${QUOTED}|\`([a-z]\\w*)(?:: (${QUOTED}|true|false|-?(?:0|[1-9]\\d*)(?:\\.\\d+)?))?\``,
  'g',
);

/**
 * A message with each option that it names written as a front end would: as a flag, say, or a form's label.
 * @internal
 */
export function spellOptions(message: string, spell: Speller): string {
  return message.replace(MENTION, (mention, option?: string, value?: string) => {
    if (option === undefined) return mention;
    try {
      return spell(option, value === undefined ? undefined : (JSON.parse(value) as Setting)) ?? mention;
    } catch {
      // Not JSON, so not written by `optionName`.
      return mention;
    }
  });
}

/** The flag that sets an option. @internal */
export const flagOf = (option: string): string =>
  `--${option.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`)}`;
