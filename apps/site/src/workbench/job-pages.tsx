import type { JSX } from 'preact';
import { useEffect, useLayoutEffect, useState } from 'preact/hooks';
import type { Form, Values } from '../forms/form.js';
import { Intro } from '../parts.js';
import { Workbench } from './workbench.js';

/** The site's root, whichever of its pages is in view later. */
const ROOT = new URL('.', location.href).href;

const withoutHash = (url: string): string => url.replace(/#.*/, '');

/** Another page of the site, to be shown in this document. */
async function fetchPage(url: string): Promise<Document> {
  const response = await fetch(url);
  if (!response.ok) throw new Error(`${url}: ${response.status}`);
  return new DOMParser().parseFromString(await response.text(), 'text/html');
}

/** The whole site in one document, so that each job keeps its files and its result while another page is in view. */
export function JobPages({ forms, first }: { forms: readonly Form[]; first: string }): JSX.Element {
  const formAt = (url: string): Form | undefined =>
    forms.find(({ name }) => withoutHash(url).replace(/\.html$/, '') === ROOT + name);
  const opening = forms.find(({ name }) => name === first) as Form | Document;
  const [{ shown, visit }, show] = useState({ shown: opening, visit: 0 });
  const [handed, hand] = useState<{ job: string; values: Values }>();

  useLayoutEffect(() => {
    const links = document.querySelectorAll<HTMLAnchorElement>('.masthead a, .colophon a, link[rel=icon]');
    for (const link of links) link.setAttribute('href', link.href);
    let current = withoutHash(location.href);
    const open = async (url: string, isNew: boolean): Promise<void> => {
      current = withoutHash(url);
      const next = formAt(url) ?? (await fetchPage(url));
      if (current !== withoutHash(url)) return;
      if (isNew) history.pushState(null, '', url);
      if (isNew) scrollTo(0, 0);
      show((now) => ({ shown: next, visit: now.visit + 1 }));
    };
    addEventListener('popstate', () => {
      if (withoutHash(location.href) !== current) open(location.href, false).catch(() => location.reload());
    });
    document.addEventListener('click', (event) => {
      const { target, ctrlKey, metaKey, shiftKey } = event;
      const url = (target as Element).closest<HTMLAnchorElement>('a:not([download])')?.href ?? '';
      const isPage = url.startsWith(ROOT) && withoutHash(url).endsWith('.html');
      const isWithin = url.includes('#') && withoutHash(url) === current;
      if (!isPage || isWithin || ctrlKey || metaKey || shiftKey) return;
      event.preventDefault();
      open(url, true).catch(() => location.assign(url));
    });
  }, []);
  useEffect(() => {
    const isPage = shown instanceof Document;
    document.title = isPage ? shown.title : `${shown.title} · Floor`;
    const entry = isPage ? shown.querySelector('.masthead [aria-current]')?.className : `to-${shown.name}`;
    document.querySelector('.masthead [aria-current]')?.removeAttribute('aria-current');
    document.querySelector(`.masthead .${entry ?? 'to-none'}`)?.setAttribute('aria-current', 'true');
    if (isPage) document.getElementById(decodeURIComponent(location.hash.slice(1)))?.scrollIntoView();
  }, [shown]);

  return (
    <>
      {shown instanceof Document && (
        <div dangerouslySetInnerHTML={{ __html: shown.querySelector('main')!.innerHTML }} />
      )}
      <div class="wrap">
        {!(shown instanceof Document) && <Intro form={shown} />}
        {forms.map((form) => (
          <Workbench
            key={form.name}
            form={form}
            visit={form === shown ? visit : undefined}
            handed={handed?.job === form.name ? handed.values : undefined}
            onStep={hand}
          />
        ))}
      </div>
    </>
  );
}
