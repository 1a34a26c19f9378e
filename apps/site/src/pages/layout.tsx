import type { JSX } from 'preact';
import { renderToString } from 'preact-render-to-string';
import { FORMS } from '../forms/all-forms.js';
import {
  type Assets,
  HOW_TO_INSTALL,
  type Page,
  REPORT_STYLESHEET,
  rootFrom,
  WHAT_A_PASS_IS_NOT,
} from './page.js';

// In the page itself, so that it holds on any static host.
const POLICY = [
  "default-src 'none'",
  "script-src 'self' 'wasm-unsafe-eval'",
  "worker-src 'self' blob:",
  "connect-src 'self'",
  "style-src 'self'",
  "font-src 'self'",
  "img-src 'self'",
  "base-uri 'none'",
  "form-action 'none'",
].join('; ');

const MENU: [section: string, title: string, path: string][] = [
  ...FORMS.map(({ name, title }): [string, string, string] => [name, title, `${name}.html`]),
  ['status', 'Status', 'status.html'],
  ['manual', 'Manual', 'manual/index.html'],
];

function Masthead({ root, section }: { root: string; section?: string }): JSX.Element {
  return (
    <header class="masthead">
      <div class="wrap">
        <a class="wordmark" href={`${root}index.html`}>
          <svg viewBox="0 0 24 24" width="24" height="24" aria-hidden="true">
            <path class="free" d="M3 13h5v9H3zM9.5 13h5v9h-5zM16 13h5v9h-5z" />
            <path class="earned" d="M3 9h5v3H3zM9.5 2h5v10h-5zM16 6h5v6h-5z" />
          </svg>
          Floor
        </a>
        <nav aria-label="Site">
          {MENU.map(([name, title, path]) => (
            <a href={root + path} class={`to-${name}`} aria-current={name === section ? 'true' : undefined}>
              {title}
            </a>
          ))}
        </nav>
      </div>
    </header>
  );
}

export function renderPage(page: Page, assets: Assets): string {
  const root = rootFrom(page.path);
  const styles = [...(page.hasReport ? [REPORT_STYLESHEET] : []), ...assets.styles];
  const scripts = [assets.script, ...(page.hasWorkbench ? [assets.workbench] : [])];
  return `<!doctype html>\n${renderToString(
    <html lang="en">
      <head>
        <meta charset="utf-8" />
        <meta http-equiv="Content-Security-Policy" content={POLICY} />
        <meta name="viewport" content="width=device-width, initial-scale=1" />
        <meta name="color-scheme" content="light dark" />
        <meta name="referrer" content="no-referrer" />
        <meta name="description" content={page.description} />
        <title>{page.section ? `${page.title} · Floor` : page.title}</title>
        <link rel="icon" href={`${root}icon.svg`} />
        {styles.map((path) => (
          <link rel="stylesheet" href={root + path} />
        ))}
        {scripts.map((path) => (
          <script type="module" src={root + path} />
        ))}
      </head>
      <body>
        <a class="skip" href="#content">
          Skip to the content
        </a>
        <Masthead root={root} section={page.section} />
        <main id="content">{page.body}</main>
        <footer class="colophon">
          <div class="wrap">
            <p>Floor runs on your machine. This site uploads nothing, sets no cookie and counts no visits.</p>
            <p>
              <a href={root + HOW_TO_INSTALL}>Get the floor command</a> ·{' '}
              <a href={root + WHAT_A_PASS_IS_NOT}>What a pass does not mean</a>
            </p>
            <p>
              Apache-2.0, with <a href={`${root}licences.txt`}>these third-party parts</a>. Protocols v1 and
              v1.1 reproduce <a href="https://www.honesty.tools/floor">FLOOR, by Honesty.tools</a>.
            </p>
          </div>
        </footer>
      </body>
    </html>,
  )}\n`;
}
