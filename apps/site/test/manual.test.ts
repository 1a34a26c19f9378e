import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { scratch } from '../../../tooling/testing/cli.js';
import { writeFile } from '../src/build/files.js';
import { readManual } from '../src/build/manual.js';

function manualOf(files) {
  const root = scratch();
  for (const [path, content] of Object.entries(files)) writeFile(join(root, path), content);
  return readManual(root);
}
const htmlOf = (markdown, others = {}) =>
  manualOf({ 'docs/guides/a.md': markdown, ...others }).chapters.find(({ path }) => path.endsWith('/a.html'))
    .html;

describe('the manual', () => {
  it('orders its pages as the index links to them, and leaves none out', () => {
    const { chapters } = manualOf({
      'docs/README.md': '# Manual\n\n[z](z.md), [b](guides/b.md#part)',
      'docs/guides/a.md': '# The `a` guide',
      'docs/guides/b.md': 'No heading.',
      'docs/z.md': '# Z',
    });
    expect(chapters.map(({ path, title, folder }) => [path, title, folder])).toEqual([
      ['manual/index.html', 'Manual', ''],
      ['manual/z.html', 'Z', ''],
      ['manual/guides/b.html', 'b', 'guides'],
      ['manual/guides/a.html', 'The a guide', 'guides'],
    ]);
  });

  it('points links and images at the site’s own copies', () => {
    const others = { 'docs/methods/m n.md': '', 'docs/images/p.png': '', 'examples/x/d.csv': '' };
    const html = htmlOf(
      '[m](../methods/m%20n.md#limits) ![plot](../images/p.png) [d](../../examples/x/d.csv)',
      others,
    );
    expect(html).toContain('href="../../manual/methods/m%20n.html#limits"');
    expect(html).toContain('<img src="../../manual/images/p.png" alt="plot">');
    expect(html).toContain('href="../../examples/x/d.csv"');
  });

  it('turns into text what it lacks, and images from elsewhere', () => {
    expect(htmlOf('[code](../../packages/a.ts) ![badge](https://example.org/b.svg)')).toBe(
      '<p>code badge</p>\n',
    );
  });

  it('gives headings the anchors that GitHub does', () => {
    const ids = [...htmlOf("## What's `--bar` for?\n\n## Limits\n\n## Limits").matchAll(/id="(.*?)"/g)];
    expect(ids.map(([, id]) => id)).toEqual(['whats---bar-for', 'limits', 'limits-1']);
  });

  it('hides comments, and shows other markup as written', () => {
    expect(htmlOf('<!-- hidden -->\n\ncertified.<ext>')).toMatch(/^\s*<p>certified.&#60;ext&#62;<\/p>/);
  });
});
