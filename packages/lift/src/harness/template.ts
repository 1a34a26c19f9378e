import { listOptions } from './picked-option.js';
import type { Task } from './pack.js';

// The braces after a LaTeX command, as in \boxed{answer}, are text unless they hold `input` or `options`.
const MARK =
  /\{\{ ?([\p{L}_][\p{L}\p{N}_. -]*?) ?\}\}|\{(input|options)\}|(?<!\\[a-zA-Z]{1,20})\{([\p{L}_][\p{L}\p{N}_.-]*(?: [\p{L}\p{N}]+)?)\}/gu;
const OWN = ['input', 'options'];

/**
 * The columns that a template names, besides `{input}` and `{options}`. One in doubled braces need not exist: it
 * then stands for itself in single ones. @internal
 */
export function templateColumns(template: string): { name: string; required: boolean }[] {
  return Array.from(template.matchAll(MARK), ([, doubled, own, single]) => ({
    name: doubled ?? own ?? single!,
    required: doubled === undefined,
  })).filter(({ name }) => !OWN.includes(name));
}

/**
 * The prompt for a task. Marks within the task's own text stay as they are.
 *
 * @example
 * promptFor({ id: '1', input: 'Who?', targets: [], columns: { text: 'Ann ran.' } }, '{text} {input}'); // Ann ran. Who?
 */
export function promptFor({ input, options, columns }: Task, template: string): string {
  const values = new Map([
    ...Object.entries(columns ?? {}),
    ['input', input],
    ['options', listOptions(options ?? [])],
  ]);
  const prompt = template.replace(MARK, (_, doubled?: string, own?: string, single?: string) => {
    const name = doubled ?? own ?? single!;
    return values.get(name) ?? `{${name}}`;
  });
  return input === '' ? prompt.trimStart() : prompt;
}
