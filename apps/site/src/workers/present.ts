import { jsonText, type Outcome } from '@floor/pipeline';
import { renderHtmlBody, renderHtmlPage, renderMarkdown } from '@floor/report';
import { parseHTML } from 'linkedom';
import type { Result } from './messages.js';

/** Draws the report here in the worker: its plots are functions, which cannot be posted to the page. */
export async function present({ report, result, files }: Outcome): Promise<Result> {
  const { document } = parseHTML('<!doctype html><html></html>');
  const outputs = [
    ...files,
    { name: 'report.html', content: await renderHtmlPage(report, { document }) },
    { name: 'report.md', content: renderMarkdown(report) },
  ];
  if (!files.some(({ name }) => name === 'certificate.json'))
    outputs.push({ name: 'result.json', content: jsonText(result) });
  return {
    verdict: report.verdict.label,
    html: await renderHtmlBody(report, { document, headingLevel: 2 }),
    downloads: outputs.map(({ name, content }) => ({
      name,
      blob: new Blob([content as BlobPart], { type: 'application/octet-stream' }),
    })),
  };
}
