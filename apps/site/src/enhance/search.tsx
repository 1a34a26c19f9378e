import MiniSearch from 'minisearch';
import { render } from 'preact';
import { SEARCH_INDEX } from '../pages/page.js';

/** One section of the manual. */
export interface Passage {
  /** Its address, from the site's root. */
  id: string;
  page: string;
  heading: string;
  text: string;
}

const HITS_SHOWN = 8;
const EXCERPT_LENGTH = 160;

let loading: Promise<MiniSearch<Passage>> | undefined;

async function loadIndex(root: string): Promise<MiniSearch<Passage>> {
  const fields = ['page', 'heading', 'text'];
  const index = new MiniSearch<Passage>({ fields, storeFields: fields });
  index.addAll((await (await fetch(root + SEARCH_INDEX)).json()) as Passage[]);
  return index;
}

/** The text around the longest of the words that were found. */
function excerptOf(text: string, terms: readonly string[]): string {
  const [longest = ''] = terms.toSorted((a, b) => b.length - a.length);
  const start = text.lastIndexOf(' ', text.toLowerCase().indexOf(longest) - EXCERPT_LENGTH / 4) + 1;
  const end = `${text} `.indexOf(' ', Math.min(start + EXCERPT_LENGTH, text.length));
  return `${start > 0 ? '…' : ''}${text.slice(start, end)}${end < text.length ? '…' : ''}`;
}

/** Lists the passages that fit what is typed in the manual's search box. Nothing typed leaves the page. */
export async function search(box: HTMLInputElement): Promise<void> {
  const root = box.dataset.search!;
  const list = box.nextElementSibling!;
  const index = await (loading ??= loadIndex(root)).catch(() => (loading = undefined));
  if (!index) {
    render(<p>The index did not load. Check the connection.</p>, list);
    return;
  }

  const hits = index.search(box.value, {
    prefix: true,
    combineWith: 'AND',
    boost: { heading: 4, page: 2 },
    // The API reference has hundreds of short entries, which would crowd out the guides.
    boostDocument: (id: string) => (id.includes('/api/') ? 0.3 : 1),
  });
  const items = hits.slice(0, HITS_SHOWN).map(({ terms, ...stored }) => {
    const { id, page, heading, text } = stored as unknown as Passage;
    return (
      <li>
        <a href={root + id}>{heading}</a> {heading !== page && <small>{page}</small>}
        <p>{excerptOf(text, terms)}</p>
      </li>
    );
  });
  render(box.value.trim() && (items.length > 0 ? <ol>{items}</ol> : <p>No page has those words.</p>), list);
}
