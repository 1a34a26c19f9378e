import { readFileSync } from 'node:fs';
import { join, posix } from 'node:path';
import { manualPath, rootFrom } from '../pages/page.js';
import { filesUnder } from './files.js';
import { renderDocument, type Rendered } from './markdown.js';

export interface Chapter extends Rendered {
  /** From the site's root. */
  path: string;
  /** Its folder under docs/, or nothing at the top. */
  folder: string;
}

export interface Manual {
  /** The index first, then as the index links to them, then the rest. */
  chapters: Chapter[];
  /** Images and examples, from their path in the repository to their path on the site. */
  copies: Map<string, string>;
}

const INDEX = 'docs/README.md';
const isMarkdown = (path: string): boolean => path.endsWith('.md');
const sitePath = (path: string): string =>
  path.startsWith('docs/') ? manualPath(path.slice('docs/'.length)) : path;

/** Whatever is under a repository's docs/, as pages. */
export function readManual(repository: string): Manual {
  const docs = filesUnder(repository, 'docs');
  const copied = [...docs, ...filesUnder(repository, 'examples')].filter((path) => !isMarkdown(path));
  const read = (path: string): string => readFileSync(join(repository, path), 'utf8');
  const sources = new Map(docs.filter(isMarkdown).map((path) => [path, read(path)]));
  if (!sources.has(INDEX)) {
    const list = [...sources.keys()].map((path) => path.replace(/^docs\/(.*)/, '- [$1]($1)'));
    sources.set(INDEX, `# Manual\n\n${list.join('\n')}`);
  }

  const held = new Set([...sources.keys(), ...copied]);
  const chapters = new Map(
    [...sources].map(([source, markdown]) => {
      const path = sitePath(source);
      const rendered = renderDocument(source, markdown, (target) => {
        const found = [target, posix.join(target, 'README.md')].find((candidate) => held.has(candidate));
        return found && rootFrom(path) + encodeURI(sitePath(found));
      });
      return [source, { ...rendered, path, folder: posix.dirname(source).slice('docs/'.length) }];
    }),
  );
  const order = new Set([INDEX, ...chapters.get(INDEX)!.links, ...chapters.keys()]);
  return {
    chapters: [...order].flatMap((source) => chapters.get(source) ?? []),
    copies: new Map(copied.map((path) => [path, sitePath(path)])),
  };
}
