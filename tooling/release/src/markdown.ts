const FENCED = /^ *```(\w*)\n([^]*?)^ *```$/gm;

/** The contents of a page's fenced blocks in these languages. */
export const blocksOf = (page: string, ...languages: string[]): string[] =>
  [...page.matchAll(FENCED)]
    .filter(([, language]) => languages.includes(language!))
    .map((match) => match[2]!);

/** The command lines of a page's shell blocks, but for the blocks that begin with `# needs`. */
export const commandsOf = (page: string): string[] =>
  blocksOf(page, 'sh', 'bash', 'shell')
    .filter((block) => !/^\s*# needs /.test(block))
    .flatMap((block) => block.replace(/\s*\\\n\s*/g, ' ').split('\n'))
    .map((line) => line.replace(/(^|\s)#\s.*/, '').trim())
    .filter(Boolean);

/** The targets of a page's links and pictures, other than those to other hosts. */
export function relativeLinksOf(page: string): string[] {
  const prose = page.replace(FENCED, '').replace(/`[^`\n]*`/g, '');
  return [...prose.matchAll(/\]\(([^)\s]+)|\b(?:src|href|srcset)="([^"]+)"/g)]
    .map(([, inline, attribute]) => (inline ?? attribute)!)
    .filter((target) => !/^[a-z]+:/.test(target));
}

/** The anchors that GitHub gives a page's headings. */
export const anchorsOf = (page: string): string[] =>
  [...page.replace(FENCED, '').matchAll(/^#+ (.+)$/gm)].map(([, heading]) =>
    heading!
      .toLowerCase()
      .replace(/[^\p{L}\p{N} _-]/gu, '')
      .replaceAll(' ', '-'),
  );
