import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';

const PACKAGE_FOLDER = /^[^\0].*\/node_modules\/(@[^/]+\/)?[^/]+/;
const RULE = `\n\n${'-'.repeat(72)}\n\n`;

const read = (folder, pattern) =>
  readdirSync(folder)
    .filter((file) => pattern.test(file))
    .map((file) => readFileSync(join(folder, file), 'utf8').trim());

/** A package with no licence file states its terms in its README or at the head of its sources, if anywhere. */
function statedElsewhere(folder, modules) {
  const sections = read(folder, /^readme/i).map((text) => /^(#+ )?licen[cs]e\b[^]*/im.exec(text)?.[0]);
  const heads = modules.map((path) => /^(\s*(\/\/.*|\/\*[^]*?\*\/))+/.exec(readFileSync(path, 'utf8'))?.[0]);
  return [...sections, ...heads].filter((text) => /copyright/i.test(text ?? '')).map((text) => text.trim());
}

function noticeOf(folder, modules) {
  const { name, version, license, author } = JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8'));
  if (!license) throw new Error(`${name} names no licence, so it cannot be bundled`);
  const files = read(folder, /^(licen[cs]e|notice|copying)/i);
  const texts = files.length > 0 ? files : statedElsewhere(folder, modules);
  const byline = `By ${author?.name ?? author ?? 'its authors'}. The package holds no licence text.`;
  return [`${name} ${version} (${license})`, ...(texts.length > 0 ? texts : [byline])].join('\n\n');
}

/** The licence notices of every package that these bundled files came from. */
export function noticesOf(modules) {
  const byFolder = new Map();
  for (const path of modules) {
    const folder = PACKAGE_FOLDER.exec(path)?.[0];
    if (folder) byFolder.set(folder, [...(byFolder.get(folder) ?? []), path]);
  }
  const notices = [...byFolder].map(([folder, paths]) => noticeOf(folder, paths.sort()));
  return `${notices.sort().join(RULE)}\n`;
}
