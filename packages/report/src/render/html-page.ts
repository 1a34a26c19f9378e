import type { Report } from '../report.js';
import { renderHtmlBody } from './html-body.js';
import { REPORT_STYLES } from './styles.js';
import { escapeMarkup } from './visible.js';

const POLICY =
  "default-src 'none'; style-src 'unsafe-inline'; img-src data:; base-uri 'none'; form-action 'none'";

const PAGE_STYLES = `
body { margin: 0; background: #fff; }
main { max-width: 47.5rem; margin: 0 auto; padding: clamp(1.5rem, 6vw, 4.5rem) 1.25rem 4rem; }
@media screen and (prefers-color-scheme: dark) { body { background: #14171c; } }
`;

/**
 * As `renderHtml`, with plots drawn by a browser's own `document`.
 *
 * @example
 * const page = await renderHtmlPage(report, { document });
 */
export async function renderHtmlPage(report: Report, { document }: { document: Document }): Promise<string> {
  return `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${POLICY}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="color-scheme" content="light dark">
<meta name="generator" content="Floor">
<title>${escapeMarkup(`${report.verdict.label}: ${report.title}`)}</title>
<link rel="icon" href="data:,">
<style>${PAGE_STYLES}${REPORT_STYLES}</style>
</head>
<body>
<main>
${await renderHtmlBody(report, { document })}
</main>
</body>
</html>
`;
}

/**
 * A report as one self-contained page, which runs no script and loads nothing.
 *
 * @example
 * await writeFile('audit.html', await renderHtml(auditReport(result)));
 */
export async function renderHtml(report: Report): Promise<string> {
  const { parseHTML } = await import('linkedom');
  return renderHtmlPage(report, { document: parseHTML('<!doctype html><html></html>').document });
}
