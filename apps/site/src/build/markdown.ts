import { posix } from 'node:path';
import Slugger from 'github-slugger';
import { Marked, Renderer, type Tokens } from 'marked';

export interface Rendered {
  title: string;
  html: string;
  /** Its second-level headings. */
  outline: { id: string; text: string }[];
  /** The paths that it links to, from the repository's root, in order. */
  links: string[];
}

/** The URL from this page to a path from the repository's root, or undefined if the site does not hold it. */
export type Locate = (path: string) => string | undefined;

const ELSEWHERE = /^([a-z][a-z\d+.-]*:|\/\/)/i;
const LONG_CELL = 40;

const escape = (text: string): string => text.replace(/[&<>"]/g, (sign) => `&#${sign.charCodeAt(0)};`);
const plain = (tokens: Tokens.Generic[]): string =>
  tokens.map((token) => (token.tokens ? plain(token.tokens) : String(token.text ?? ''))).join('');

/** Renders a page of the manual. A link to what the site lacks becomes text, and raw HTML is shown as written. */
export function renderDocument(path: string, markdown: string, locate: Locate): Rendered {
  const page: Rendered = { title: '', html: '', outline: [], links: [] };
  const slugger = new Slugger();
  const urlOf = (href: string): string | undefined => {
    if (ELSEWHERE.test(href)) return /^(https?|mailto):/i.test(href) ? href : undefined;
    const [file = '', fragment] = href.split('#');
    if (file === '') return href;
    const target = posix.join(posix.dirname(path), decodeURI(file));
    page.links.push(target);
    const url = locate(target);
    return url && fragment ? `${url}#${fragment}` : url;
  };

  const marked = new Marked().use({
    renderer: {
      heading({ tokens, depth }) {
        const text = plain(tokens);
        const id = slugger.slug(text);
        if (depth === 1) page.title ||= text;
        if (depth === 2) page.outline.push({ id, text });
        return `<h${depth} id="${escape(id)}">${this.parser.parseInline(tokens)}</h${depth}>\n`;
      },
      link({ href, tokens }) {
        const [url, text] = [urlOf(href), this.parser.parseInline(tokens)];
        return url === undefined ? text : `<a href="${escape(url)}">${text}</a>`;
      },
      image({ href, text }) {
        const url = ELSEWHERE.test(href) ? undefined : urlOf(href);
        return url === undefined ? escape(text) : `<img src="${escape(url)}" alt="${escape(text)}">`;
      },
      html: ({ text }) => escape(text.replace(/<!--[^]*?-->/g, '')).replace(/&#60;br ?\/?&#62;/g, '<br>'),
      code: ({ text }) => `<pre tabindex="0"><code>${escape(text)}</code></pre>\n`,
      tablecell(token) {
        const cell = Renderer.prototype.tablecell.call(this, token) as string;
        return plain(token.tokens).length > LONG_CELL ? cell.replace('<td', '<td class="long"') : cell;
      },
      table(token) {
        const label = escape(`Table: ${token.header.map(({ tokens }) => plain(tokens)).join(', ')}`);
        const table = Renderer.prototype.table.call(this, token) as string;
        return `<div class="scroll" role="group" tabindex="0" aria-label="${label}">${table}</div>\n`;
      },
    },
  });
  page.html = marked.parse(markdown, { async: false });
  page.title ||= posix.basename(path, '.md');
  return page;
}
