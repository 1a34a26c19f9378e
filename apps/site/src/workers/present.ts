import type { Speller } from '@floor/core';
import {
  jsonText,
  type Outcome,
  type OutputFile,
  spellAsFlag,
  spelledOutcome,
  spelledReport,
} from '@floor/pipeline';
import { renderHtmlBody, renderHtmlPage, renderMarkdown } from '@floor/report';
import { strToU8, type Zippable, zipSync } from 'fflate';
import { parseHTML } from 'linkedom';
import { FORMS } from '../forms/all-forms.js';
import { spellAsPage } from '../forms/spell.js';
import type { Result } from './answers.js';

/** Each file by itself, unless they lie in folders of their own, whose layout only an archive keeps. */
function downloadsOf(files: readonly OutputFile[]): OutputFile[] {
  // What is below `out/JOB/`, the folder that the site names.
  const named = files.map(({ name, content }) => ({ name: name.replace(/^out\/[^/]+\//, ''), content }));
  const loose = named.filter(({ name }) => !name.includes('/'));
  if (loose.length === named.length) return loose;
  const entries = named.map(({ name, content }) => [
    name,
    typeof content === 'string' ? strToU8(content) : content,
  ]);
  return [{ name: 'folder.zip', content: zipSync(Object.fromEntries(entries) as Zippable) }, ...loose];
}

/**
 * Draws the report here in the worker: its plots are functions, which cannot be posted to the page. On the page it
 * names controls, by `spell`. The downloads leave the page, so they are what the command line writes.
 */
export async function present(
  outcome: Outcome,
  spell: Speller = spellAsFlag,
): Promise<Omit<Result, 'command'>> {
  const { document } = parseHTML('<!doctype html><html></html>');
  const { report, result, files } = spelledOutcome(outcome, spellAsFlag);
  const outputs = [
    ...downloadsOf(files),
    { name: 'report.html', content: await renderHtmlPage(report, { document }) },
    { name: 'report.md', content: renderMarkdown(report) },
  ];
  if (!outputs.some(({ name }) => name === 'certificate.json'))
    outputs.push({ name: 'result.json', content: jsonText(result) });
  return {
    verdict: report.verdict.label,
    isGood: report.verdict.tone === 'good',
    html: await renderHtmlBody(spelledReport(outcome.report, spell, spellAsPage(FORMS)), {
      document,
      headingLevel: 2,
    }),
    downloads: outputs.map(({ name, content }) => ({
      name,
      blob: new Blob([content as BlobPart], { type: 'application/octet-stream' }),
    })),
  };
}
