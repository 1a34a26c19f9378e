import type { Speller } from '@floor/core';
import {
  jsonText,
  type Outcome,
  type OutputFile,
  parseCommandLine,
  spellAsFlag,
  spelledOutcome,
  spelledReport,
} from '@floor/pipeline';
import { renderHtmlBody, renderHtmlPage, renderMarkdown } from '@floor/report';
import { strToU8, zipSync } from 'fflate';
import { parseHTML } from 'linkedom';
import { FORMS } from '../forms/all-forms.js';
import type { Dropped } from '../forms/form.js';
import { filledIn } from '../forms/spell.js';
import type { Result } from './answers.js';

/** What a person wants of a result, best first. */
const WANTED = [
  /^(suspects|to-label)\.csv$/,
  /^certificate\.json$/,
  /^worksheet\.csv$/,
  /^repaired\./,
  /^report\.html$/,
];

function downloadsOf(outputs: readonly OutputFile[], isGood: boolean): OutputFile[] {
  // What is below `out/JOB/`, the folder that the site names.
  const named = outputs.map(({ name, content }) => ({
    name: name.replace(/^out\/[^/]+\//, '').replace(/^certified(?=\.)/, isGood ? '$&' : 'kept-rows'),
    content,
  }));
  const loose = named.filter(({ name }) => !name.includes('/'));
  // A repair that is done has nothing left to edit, and a set that failed has only its report to show.
  const offered = loose.filter(({ name }) => name !== (isGood ? 'worksheet.csv' : 'certificate.json'));
  const [main] = WANTED.flatMap((pattern) => offered.filter(({ name }) => pattern.test(name)));
  const bytesOf = (content: string | Uint8Array): Uint8Array =>
    typeof content === 'string' ? strToU8(content) : content;
  const entries = Object.fromEntries(named.map(({ name, content }) => [name, bytesOf(content)]));
  const everything = { name: 'everything.zip', content: zipSync(entries, { level: 1 }) };
  return [main!, everything, ...loose.filter((file) => file !== main)];
}

/** A next step's form, with those of its files that are at hand. A sheet to edit is for the user to bring back. */
function stepOf(command: string, files: ReadonlyMap<string, File>): Result['steps'][number] | undefined {
  const parsed = parseCommandLine(command);
  const form = FORMS.find(({ name }) => name === parsed.name);
  // The site runs no model.
  if (!form || 'embeddings' in parsed.options) return undefined;
  const { files: paths, values } = filledIn(form.controls, parsed);
  const droppedAt = (path: string): Dropped[] => {
    const below = [...files].filter(([name]) => `${name}/`.startsWith(`${path}/`));
    return below.length > 0 ? [{ path, files: below.map(([name, file]) => new File([file], name)) }] : [];
  };
  const held = Object.entries(paths).map(([key, each]) => [key, each.flatMap(droppedAt)] as const);
  const atHand = held.filter(([key, each]) => key !== 'apply' && each.length > 0);
  return { job: form.name, values: { ...values, ...Object.fromEntries(atHand) } };
}

/**
 * Draws the report here in the worker: its plots are functions, which cannot be posted to the page. On the page it
 * names controls, by `spell`. The downloads leave the page, so they are what the command line writes.
 */
export async function presentOutcome(
  outcome: Outcome,
  spell: Speller = spellAsFlag,
  inputs: ReadonlyMap<string, File> = new Map(),
): Promise<Omit<Result, 'command'>> {
  const { document } = parseHTML('<!doctype html><html></html>');
  const { report, result, files } = spelledOutcome(outcome, spellAsFlag);
  const outputs = [
    ...files,
    { name: 'report.html', content: await renderHtmlPage(report, { document }) },
    { name: 'report.md', content: renderMarkdown(report) },
  ];
  if (!outputs.some(({ name }) => name.endsWith('/certificate.json')))
    outputs.push({ name: 'result.json', content: jsonText(result) });

  const atHand = new Map(inputs);
  for (const { name, content } of files) atHand.set(name, new File([content as BlobPart], name));
  const steps: Result['steps'] = [];
  const commandHtml = (command: string): string | undefined => {
    const step = command.startsWith('floor ') ? stepOf(command, atHand) : undefined;
    return step && `<a href="${step.job}.html" data-step="${steps.push(step) - 1}">go to ${step.job}</a>`;
  };
  const next = outcome.report.next.map((step) =>
    step.replace(/\bout\/\w+\/(?=(worksheet|suspects)\.csv[ ,](?!--))/, ''),
  );
  const shown = spelledReport({ ...outcome.report, next }, spell);
  const html = await renderHtmlBody(shown, { document, headingLevel: 2, commandHtml });
  const [verdict, rest] = html.split('</header>');
  const isGood = report.verdict.tone === 'good';
  return {
    verdict: report.verdict.label,
    isGood,
    html: [`${verdict!}</header></article>`, `<article class="floor-report">${rest!}`],
    steps,
    downloads: downloadsOf(outputs, isGood).map(({ name, content }) => ({
      name,
      blob: new Blob([content as BlobPart], { type: 'application/octet-stream' }),
    })),
  };
}
