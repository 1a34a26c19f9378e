import type { Chapter } from '../build/manual.js';
import type { Job } from '../jobs/job.js';
import { manualPath, type Page } from './page.js';

export function jobPage({ name, title, question, summary, guide }: Job, chapters: readonly Chapter[]): Page {
  const hasGuide = chapters.some(({ path }) => path === manualPath(guide));
  const body = (
    <div class="wrap">
      <header class="intro">
        <p class="eyebrow">floor {name}</p>
        <h1>{question}</h1>
        <p class="lede">
          {summary} <a href={manualPath(hasGuide ? guide : 'README.md')}>Read the guide</a>.
        </p>
      </header>
      <noscript>This page does its work in your browser, so it needs JavaScript.</noscript>
      <div data-job={name} />
    </div>
  );
  return {
    path: `${name}.html`,
    title,
    description: summary,
    section: name,
    hasWorkbench: true,
    hasReport: true,
    body,
  };
}
