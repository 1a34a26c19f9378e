import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { SITE } from './files.js';

const FONTS = ['inter', 'source-serif-4'].map((name) =>
  join(SITE, 'node_modules/@fontsource-variable', name),
);
const PACKAGE_FOLDER = /^[^\0].*\/node_modules\/(@[^/]+\/)?[^/]+/;

function noticeOf(folder: string): string {
  const manifest = readFileSync(join(folder, 'package.json'), 'utf8');
  const { name, version, license } = JSON.parse(manifest) as Record<string, string>;
  const texts = readdirSync(folder)
    .filter((file) => /^(licen[cs]e|notice)/i.test(file))
    .map((file) => readFileSync(join(folder, file), 'utf8').trim());
  return [`${name!} ${version!} (${license!})`, ...texts].join('\n\n');
}

/** The notices of the fonts, and of every package that these bundled files came from. */
export function licencesOf(modules: Iterable<string>): string {
  const folders = new Set([...modules].flatMap((id) => PACKAGE_FOLDER.exec(id)?.[0] ?? []));
  // The byte order mark names the encoding on hosts that do not.
  return `\uFEFF${[...FONTS, ...folders]
    .map(noticeOf)
    .sort()
    .join(`\n\n${'-'.repeat(72)}\n\n`)}\n`;
}
