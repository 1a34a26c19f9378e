import { quote, refuse } from '@floor/core';
import { PLACEHOLDER, type Rubric } from './rubric.js';

const SHORTEST_FENCE = 4;

/** How a line that closes a text begins: a tag, a bracket, quotes, a rule or a heading. */
const CLOSING_MARK = /^\s*(?:[<[\]>`"'#]|[-=~*]{3}|end\b)/i;

/** As in Markdown, a fence is longer than any run of backticks that it must hold. */
function fenceAround(texts: readonly string[]): string {
  const runs = texts.flatMap((text) => text.match(/`+/g) ?? []);
  return '`'.repeat(runs.reduce((longest, run) => Math.max(longest, run.length + 1), SHORTEST_FENCE));
}

/**
 * A rubric's prompt for some texts, by placeholder. The texts go in as they are, and braces in them are not
 * placeholders. The default rubric fences every text. Another rubric keeps its own layout, and a text is fenced
 * only where the judge could not tell where it ends.
 *
 * @example
 * buildPrompt(readRubric({ text: 'Rate {answer} as an answer to {question}' }), { question: '2+2', answer: '4' });
 * // 'Rate 4 as an answer to 2+2'
 */
export function buildPrompt(rubric: Rubric, texts: Readonly<Record<string, string | undefined>>): string {
  const textOf = (name: string): string => {
    const text = Object.hasOwn(texts, name) ? texts[name] : undefined;
    if (text !== undefined) return text;
    refuse('bad_rubric', `There is no text for ${quote(`{${name}}`)}.`);
  };
  const fence = fenceAround(rubric.placeholders.map(textOf));
  const ownLines = rubric.text
    .replace(PLACEHOLDER, '\n')
    .split('\n')
    .map((line) => line.trim().toLowerCase())
    .filter((line) => line.length > 1);

  return rubric.text.replace(PLACEHOLDER, (written, double?: string, single?: string, at = 0) => {
    if (written.startsWith('\\')) return written.slice(1);
    const text = textOf(double ?? single!);
    const before = rubric.text.slice(0, at as number);
    const after = rubric.text.slice(before.length + written.length);
    const lowered = text.toLowerCase();
    const imitatesRubric = ownLines.some((line) => lowered.includes(line));
    const runsOn = /[\n\r]/.test(text) && !CLOSING_MARK.test(after);
    if (!rubric.isDefault && !imitatesRubric && !runsOn) return text;
    const [opening, closing] = [/(^|\n)$/.test(before) ? '' : '\n', /^(\n|$)/.test(after) ? '' : '\n'];
    return `${opening}${fence}\n${text}\n${fence}${closing}`;
  });
}
