import type { JSX } from 'preact';
import { groupBy } from '@floor/core';
import type { Chapter } from '../build/manual.js';
import { type Page, rootFrom } from './page.js';

export function manualPage(chapter: Chapter, chapters: readonly Chapter[]): Page {
  const { path, title, html, outline } = chapter;
  const root = rootFrom(path);
  const headings = outline.map(({ id, text }) => (
    <li>
      <a href={`#${id}`}>{text}</a>
    </li>
  ));
  const entryOf = (other: Chapter): JSX.Element => (
    <li>
      <a href={root + other.path} aria-current={other === chapter ? 'page' : undefined}>
        {other.title}
      </a>
      {other === chapter && outline.length > 1 && <ul>{headings}</ul>}
    </li>
  );
  const search = 'Search the manual';
  const body = (
    <div class="wrap manual">
      <a class="to-contents" href="#contents-of-the-manual">
        All pages of the manual
      </a>
      <div>
        <search class="search">
          <input type="search" aria-label={search} placeholder={search} data-search={root} />
          <div aria-live="polite" />
        </search>
        <article class="prose" dangerouslySetInnerHTML={{ __html: html }} />
      </div>
      <nav aria-label="Manual" id="contents-of-the-manual">
        {[...groupBy(chapters, ({ folder }) => folder)].map(([folder, group]) => [
          folder && <p class="eyebrow">{folder}</p>,
          <ul>{group.map(entryOf)}</ul>,
        ])}
      </nav>
    </div>
  );
  return { path, title, description: `${title}, from the manual of Floor.`, section: 'manual', body };
}
