import fc from 'fast-check';
import { parseHTML } from 'linkedom';
import { micromark } from 'micromark';
import { gfm, gfmHtml } from 'micromark-extension-gfm';
import { describe, expect, it } from 'vitest';
import {
  renderBadge,
  renderHtml,
  renderHtmlBody,
  renderMarkdown,
  renderText,
  REPORT_STYLES,
} from '../src/index.js';
import { PALETTE } from '../src/palette.js';

const verdict = { label: 'LEAKS', tone: 'bad', summary: 'Wording gives it away.' };
const reportOf = (blocks, rest = {}) => ({
  title: 'Audit',
  verdict,
  sections: [{ title: 'Evidence', blocks }],
  warnings: [],
  next: [],
  ...rest,
});
const plain = (report, width = 80) => renderText(report, { color: false, width });
const evidence = (block, width = 80) =>
  plain(reportOf([block]), width)
    .split('\n')
    .slice(4, -1);

/** A report with one text in every place that can hold one. */
const everywhere = (text) => ({
  title: text,
  verdict: { label: text, tone: 'good', summary: text },
  warnings: [{ code: 'any', message: text }],
  next: [text],
  sections: [
    {
      title: text,
      blocks: [
        { kind: 'text', text },
        { kind: 'note', text },
        { kind: 'list', items: [text] },
        { kind: 'command', text },
        { kind: 'facts', facts: [[text, text]] },
        { kind: 'table', columns: [{ title: text }, { title: 'n', align: 'right' }], rows: [[text, text]] },
        { kind: 'quotes', quotes: [{ label: text, spans: [{ text }, { text, mark: 'cue' }] }] },
        { kind: 'details', summary: text, blocks: [{ kind: 'text', text }] },
        {
          kind: 'plot',
          title: text,
          caption: text,
          legend: [{ label: text, color: PALETTE.accent }],
          draw: (Plot) => ({
            style: { fontSize: '20px' },
            x: { label: text },
            marks: [Plot.barX([{ text, z: 3 }], { x: 'z', y: 'text', title: 'text', fill: PALETTE.accent })],
          }),
        },
      ],
    },
  ],
});

const pageOf = (html) => parseHTML(html).document;
const fromMarkdown = (markdown) =>
  pageOf(
    `<html><body>${micromark(markdown, { allowDangerousHtml: true, extensions: [gfm()], htmlExtensions: [gfmHtml()] })}</body></html>`,
  );
const tagsOf = (page) =>
  [...page.querySelectorAll('*')].map((element) => element.localName).filter((tag) => tag !== 'br');

const HTML = [
  '<script>alert(1)</script>',
  '"><img src=x onerror=alert(1)>',
  '</title></style></svg><b>',
  '&lt;<!--',
];
const MARKDOWN = [
  '**a** _b_ ~~c~~',
  '[a](b) ![c](d)',
  'a | b \\| c',
  '# a #',
  '- a',
  '1. a',
  '---',
  '+ a',
  '> a',
  '[ ] a',
  '[^1]',
  'https://example.com www.example.com a@example.com',
  '$x$ :tada:',
  '```',
  'a\\',
];
const TERMINAL = '\u001b[2J\u001b]0;title\u0007\u009b31m\r\b\u202eabc\u2066\u2028';
const UNSEEN = /(?!\n)[\p{Cc}\p{Bidi_Control}\u2028]/u;

describe('terminal text', () => {
  it('gives the verdict, its warnings, the evidence and one next step, and leaves the rest to the page', () => {
    const report = reportOf(
      [
        {
          kind: 'facts',
          facts: [
            ['rows', '790'],
            ['blind accuracy', '0.81'],
          ],
        },
      ],
      {
        warnings: [{ code: 'duplicates', message: 'Two rows are copies.' }],
        next: ['Run `floor certify a.csv --out out`.', 'Try `--sample`.'],
      },
    );
    report.sections.push(
      { title: 'Long', pageOnly: true, blocks: [{ kind: 'text', text: 'Hidden' }] },
      { title: 'Folded', blocks: [{ kind: 'details', summary: 'Hidden', blocks: [] }] },
    );
    expect(plain(report).split('\n')).toEqual([
      'LEAKS  Audit',
      'Wording gives it away.',
      '! Two rows are copies.',
      '',
      'Evidence',
      '  rows            790',
      '  blind accuracy  0.81',
      '',
      'Next: Run',
      '  floor certify a.csv --out out',
      'All of it: --verbose, or --html report.html',
      '',
    ]);
    expect(renderMarkdown(report)).not.toMatch(/Hidden|Long|Folded/);
  });

  it('fits a screen, and has every row and section under verbose', () => {
    const rows = Array.from({ length: 40 }, (_, at) => [`row ${at}`]);
    const sections = ['First', 'Second', 'Third'].map((title) => ({
      title,
      pageOnly: title === 'Third',
      blocks: [{ kind: 'table', columns: [{ title }], rows }],
    }));
    const report = reportOf([], { sections });
    expect(plain(report).split('\n').length).toBeLessThanOrEqual(27);
    expect(plain(report)).toContain('…and 28 more rows.');
    expect(renderText(report, { color: false, width: 80, verbose: true }).match(/row 39/g)).toHaveLength(3);
  });

  const columns = [{ title: 'cue' }, { title: 'z', align: 'right' }];

  it('aligns wide and combining characters', () => {
    const rows = [
      ['不是', '12.5'],
      ['cafe\u0301', '3.0'],
    ];
    expect(evidence({ kind: 'table', columns, rows })).toEqual([
      '  cue      z',
      '  ────  ────',
      '  不是  12.5',
      '  cafe\u0301   3.0',
    ]);
  });

  it('wraps the text of a table and not its figures, or else sets it row by row', () => {
    const rows = [['none of the above is right', '0.4 [0.3, 0.5]']];
    expect(evidence({ kind: 'table', columns, rows }, 35).slice(2)).toEqual([
      '  none of the above  0.4 [0.3, 0.5]',
      '  is right',
    ]);
    expect(evidence({ kind: 'table', columns, rows }, 25)).toEqual([
      '  cue  none of the above',
      '       is right',
      '  z    0.4 [0.3, 0.5]',
    ]);
  });

  it('wraps within the width and loses nothing', () => {
    const word = fc.oneof(
      fc.stringMatching(/^[a-z]{1,12}$/),
      fc.integer({ min: 1, max: 60 }).map((n) => '好'.repeat(n)),
    );
    fc.assert(
      fc.property(
        fc.array(word, { minLength: 1, maxLength: 40 }),
        fc.integer({ min: 24, max: 100 }),
        (words, width) => {
          const lines = evidence({ kind: 'text', text: words.join(' ') }, width);
          for (const line of lines) expect(line.replaceAll('好', '..').length).toBeLessThanOrEqual(width);
          expect(lines.join('').replaceAll(' ', '')).toBe(words.join(''));
        },
      ),
      { seed: 1 },
    );
  });

  it('never wraps a command', () => {
    const command =
      'floor certify "my  benchmark.csv" --text-key question --label-key answer --out out/certified';
    const report = reportOf(
      [
        { kind: 'command', text: command },
        { kind: 'text', text: `See \`${command}\`.` },
      ],
      {
        next: [`\`${command}\``, `Then: \`${command}\``, `Run \`${command}\` again.`],
      },
    );
    expect(renderText(report, { color: false, width: 30, verbose: true }).split(command)).toHaveLength(6);
  });

  it('does not set a sentence about a command as one', () => {
    const step = 'Add a candidate: floor run PACK with --command.';
    expect(plain(reportOf([], { next: [step] }))).toContain(`Next: ${step}`);
  });

  it('adds only colour when asked for colour', () => {
    const coloured = renderText(everywhere('some $& words'), { color: true, width: 80 });
    expect(coloured).toContain('\u001b[1;32m');
    expect(
      coloured
        .split('\u001b')
        .join('')
        .replace(/\[[\d;]+m/g, ''),
    ).toBe(plain(everywhere('some $& words')));
  });
});

describe("users' text", () => {
  it('cannot drive a terminal or reorder a line in any output', async () => {
    const report = everywhere(TERMINAL);
    const badge = renderBadge({ label: TERMINAL, message: TERMINAL, tone: 'bad' });
    for (const output of [plain(report), renderMarkdown(report), await renderHtml(report), badge]) {
      expect(output).not.toMatch(UNSEEN);
      expect(output).toContain('u202eabc');
    }
  });

  it.each(HTML)('stays text in a page: %s', async (text) => {
    const page = pageOf(await renderHtml(everywhere(text)));
    expect(tagsOf(page)).toEqual(tagsOf(pageOf(await renderHtml(everywhere('word')))));
    expect(page.querySelector('td').textContent).toBe(text);
    expect(page.querySelector('.floor-plot').getAttribute('aria-label')).toBe(text);
  });

  it.each([...HTML, ...MARKDOWN, 'a\n\n# b\n    c'])('stays text in Markdown: %j', (text) => {
    const page = fromMarkdown(renderMarkdown(everywhere(text)));
    expect(tagsOf(page)).toEqual(tagsOf(fromMarkdown(renderMarkdown(everywhere('word')))));
    for (const place of ['p', 'td', 'li']) {
      expect(page.querySelector(place).textContent.replaceAll('\u2060', '')).toBe(text.replaceAll('\n', ''));
    }
  });

  it('stays text in Markdown whatever its punctuation', () => {
    const unit = fc.constantFrom(...'\\`*_[]()<>!#|~&-+=.:@$ a1\n');
    fc.assert(
      fc.property(
        fc.string({ unit, maxLength: 12 }).filter((text) => text.trim() !== ''),
        (text) => {
          const blocks = [
            { kind: 'text', text },
            { kind: 'list', items: [text] },
          ];
          const page = fromMarkdown(renderMarkdown(reportOf(blocks)));
          expect(tagsOf(page)).toEqual(['html', 'body', 'h2', 'p', 'h3', 'p', 'ul', 'li']);
          expect(page.querySelector('li').textContent.replace(/[\s\u2060]/g, '')).toBe(
            text.replace(/\s/g, ''),
          );
        },
      ),
      { seed: 1, numRuns: 400 },
    );
  });

  it('mentions nobody and links no issue in a pull request', () => {
    const page = fromMarkdown(renderMarkdown(reportOf([{ kind: 'text', text: '@someone fixes #12' }])));
    expect(page.body.textContent).toContain('@\u2060someone fixes #\u206012');
  });

  it('stays text in a badge', () => {
    const badge = renderBadge({ label: 'floor', message: HTML[0], tone: 'good' });
    expect([...pageOf(badge).querySelectorAll('text')].map((text) => text.textContent)).toEqual([
      'floor',
      HTML[0],
    ]);
    expect(badge).not.toContain('<script');
  });
});

describe('the page', () => {
  it('loads nothing, and says so in its policy', async () => {
    const page = pageOf(await renderHtml(everywhere('word')));
    expect(page.querySelector('[http-equiv]').getAttribute('content')).toContain("default-src 'none'");
    expect(page.querySelectorAll('script, [src], [href]:not([href^="data:"])')).toHaveLength(0);
    expect(page.querySelector('.floor-plot rect')).not.toBeNull();
    expect(page.querySelector('table').parentElement.getAttribute('tabindex')).toBe('0');
  });

  it('has a body with no inline style, at the heading level asked for', async () => {
    const body = await renderHtmlBody(everywhere('word'), {
      document: pageOf('<html></html>'),
      headingLevel: 2,
    });
    expect(body).not.toMatch(/<style|style=|<h1/);
    expect(body).toContain('<h3>Warnings</h3>');
  });

  it('keeps every rule under one class', () => {
    const selectors = REPORT_STYLES.match(/[^{}]+(?=\{)/g).map((selector) => selector.trim());
    expect(selectors.filter((selector) => !/^(\.floor-report|@media)/.test(selector))).toEqual([]);
  });

  it.each([0, 1])('has text colours with a contrast of 4.5 or more in scheme %i', (scheme) => {
    const luminance = (variable) => {
      const hex = [...REPORT_STYLES.matchAll(new RegExp(`${variable}: #(\\w+)`, 'g'))][scheme][1];
      const [r, g, b] = (hex.length === 3 ? hex.replace(/./g, '$&$&') : hex)
        .match(/../g)
        .map((pair) => parseInt(pair, 16) / 255)
        .map((value) => (value <= 0.04045 ? value / 12.92 : ((value + 0.055) / 1.055) ** 2.4));
      return 0.2126 * r + 0.7152 * g + 0.0722 * b + 0.05;
    };
    const inks = ['ink', ...Object.keys(PALETTE).filter((name) => name !== 'faint')];
    const pairs = [
      ...inks.flatMap((ink) => [
        [ink, 'paper'],
        [ink, 'wash'],
      ]),
      ['ink', 'cue'],
      ['ink', 'added'],
      ['ink', 'removed'],
    ];
    for (const pair of pairs) {
      const [a, b] = pair.map((name) => luminance(`--floor-${name}`));
      expect(Math.max(a / b, b / a), pair.join(' on ')).toBeGreaterThanOrEqual(4.5);
    }
  });
});
