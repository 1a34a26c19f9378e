// The CLI's side of the Python package, whose users know keywords and functions, and no flags.
import { join } from 'node:path';
import { flagOf, type Speller } from '@floor/core';
import { type CommandSpeller, isSelfContained, type OutputFile, spelledReport } from '@floor/pipeline';
import type { Report } from '@floor/report';
import type { Command } from './command.js';

const RESERVED = ['with', 'from', 'in', 'as', 'is', 'if', 'for', 'class', 'pass', 'global', 'lambda'];

export function keywordOf(key: string): string {
  const name = flagOf(key).slice('--'.length).replaceAll('-', '_');
  return RESERVED.includes(name) ? `${name}_` : name;
}

export const literalOf = (value: string | number | boolean): string =>
  typeof value === 'boolean' ? (value ? 'True' : 'False') : JSON.stringify(value);

export const spellAsKeyword: Speller = (key, value) =>
  `\`${keywordOf(key)}${value === undefined ? '' : `=${literalOf(value)}`}\``;

/** Writes a command as a call. A placeholder such as FILE, and data that was in memory, become `...`. */
const callSpeller =
  (commands: readonly Command[], folder: string): CommandSpeller =>
  ({ name, paths, options }) => {
    const command = commands.find((each) => each.name === name && isSelfContained(each));
    if (!command) return undefined;
    const pathOf = (path: string): string =>
      path.startsWith(folder) || /^[A-Z]+$/.test(path) ? '...' : literalOf(path);
    const keywords = Object.entries(options).map(([key, given]) => {
      const kind = command.flags.find((flag) => flag.key === key)?.kind;
      const values = [given].flat().map((value) => {
        if (kind === 'integer' || kind === 'number') return String(value);
        return kind === 'input' || kind === 'output' ? pathOf(String(value)) : literalOf(value);
      });
      return `${keywordOf(key)}=${values.length > 1 ? `[${values.join(', ')}]` : values[0]}`;
    });
    return `\`floor.${name}(${[...paths.map(pathOf), ...keywords].join(', ')})\``;
  };

interface PythonCaller {
  spell: Speller;
  /** The report in each form that a Python result holds. */
  reportFiles(report: Report): Promise<OutputFile[]>;
}

/** Present if the Python package made the call. It names the temporary folder that holds its data and takes the reports. */
export function pythonCaller(commands: readonly Command[]): PythonCaller | undefined {
  const folder = process.env.FLOOR_PYTHON_FOLDER;
  if (!folder) return undefined;
  const keys = commands.flatMap(({ flags }) => flags.map(({ key }) => key));
  const spell: Speller = (key, value) => (keys.includes(key) ? spellAsKeyword(key, value) : undefined);
  return {
    spell,
    async reportFiles(report) {
      const { renderHtml, renderMarkdown, renderText } = await import('@floor/report');
      const spelled = spelledReport(report, spell, callSpeller(commands, folder));
      const txt = renderText(spelled, { color: false, width: 100, verbose: true });
      const forms = Object.entries({ html: await renderHtml(spelled), md: renderMarkdown(spelled), txt });
      return forms.map(([extension, content]) => ({ name: join(folder, `report.${extension}`), content }));
    },
  };
}
