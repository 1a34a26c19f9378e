import { countOf } from '@floor/core';
import type { CellResult, Change, DriftResult, Segment, Tally } from '@floor/drift';
import { fixed, pValue, signed } from '../format.js';
import type { Block, Section, Span } from '../report.js';
import { table } from '../table.js';
import { cellNamer, changeInWords } from './findings.js';

const MOST_ROWS = 200;
const BRIEF_ROWS = 4;
const BRIEF_ANSWER = 180;

const STATUS = { confirmed: 'confirmed', not_confirmed: 'not confirmed', too_few_draws: 'too few draws' };

const isConfirmed = ({ confirmation }: CellResult): number => Number(confirmation?.status === 'confirmed');
const sizeOf = ({ confirmation, text }: CellResult): number =>
  confirmation?.size ?? -(text.delta ?? Infinity);

const largestFirst = (cells: readonly CellResult[]): CellResult[] =>
  cells.toSorted((a, b) => isConfirmed(b) - isConfirmed(a) || sizeOf(b) - sizeOf(a) || 0);

function statusOf({ confirmation, text }: CellResult): string {
  if (text.moved === null) return 'no floor';
  return confirmation ? STATUS[confirmation.status] : 'not tested';
}

function tallyFacts(kind: string, tally: Tally): [string, string][] {
  return (['came', 'went'] as const)
    .filter((way) => tally[way].length > 0)
    .map((way) => {
      const commonest = tally[way].slice(0, 6).map(({ name, cells }) => `${name} (${cells})`);
      return [`${kind} that ${way}`, commonest.join(', ')];
    });
}

/** The words and domains that came and went in most cells, between the first and the last wave. */
export function talliesSection({ publishedVerdict, domains, changes }: DriftResult): Section[] {
  const facts = [
    ...(changes && publishedVerdict === 'DRIFT' ? tallyFacts('Words', changes.words) : []),
    ...(changes && domains?.verdict === 'DRIFT' ? tallyFacts('Domains', changes.domains) : []),
  ];
  const blocks: Block[] = [
    { kind: 'facts', facts },
    { kind: 'note', text: 'The figures in brackets count questions.' },
  ];
  return facts.length > 0 ? [{ title: 'Wording that changed', blocks }] : [];
}

/** An answer about its first marked word, at most so long. */
function spansOf(segments: readonly Segment[], mark: Span['mark'], most = Infinity): Span[] {
  const spans: Span[] = [];
  let room = most;
  for (const [at, { text, changed }] of segments.entries()) {
    const letters = [...text];
    const lead =
      at === 0 && segments.length > 1 && letters.length > most / 2
        ? ['…', ...letters.slice(-most / 3)]
        : letters;
    if (room > 0)
      spans.push({
        text: lead.slice(0, room).join('') + (lead.length > room ? '…' : ''),
        ...(changed && { mark }),
      });
    room -= lead.length;
  }
  return spans;
}

const answersOf = ({ before, after }: Change, most?: number): Block => ({
  kind: 'quotes',
  sideBySide: true,
  quotes: [
    { label: `Before, in ${before.wave}`, spans: spansOf(before.text, 'removed', most) },
    { label: `After, in ${after.wave}`, spans: spansOf(after.text, 'added', most) },
  ],
});

/** The questions that changed, with the clearest one's answers. On a page, each opens its own. */
export function changedSection(result: DriftResult): Section[] {
  const { changed } = result;
  const [clearest] = changed;
  if (!clearest) return [];
  const nameOf = cellNamer(result);
  const rows = changed
    .slice(0, BRIEF_ROWS)
    .map((change) => [nameOf(change), change.since, changeInWords(change)]);
  const more = changed.length > rows.length ? ` (${rows.length} of ${changed.length})` : '';
  const asked = (change: Change): Block[] =>
    change.question === null
      ? []
      : [
          {
            kind: 'quotes',
            quotes: [
              {
                label: `Question ${nameOf(change)}`,
                spans: spansOf([{ text: change.question, changed: false }], undefined, BRIEF_ANSWER),
              },
            ],
          },
        ];
  const each = changed.map((change): Block => ({
    kind: 'details',
    summary: `${nameOf(change)}: ${changeInWords(change)}`,
    blocks: [...asked(change), answersOf(change)],
  }));
  return [
    {
      title: `What changed${more}`,
      blocks: [
        table(['Question', 'Since', 'Change'], rows, 3),
        ...asked(clearest),
        answersOf(clearest, BRIEF_ANSWER),
        ...each,
      ],
    },
  ];
}

export function cellsSection({ perCell }: DriftResult): Section[] {
  if (perCell.length === 0) return [];
  const rows = largestFirst(perCell)
    .slice(0, MOST_ROWS)
    .map((cell) => [
      cell.questionId,
      cell.engine,
      statusOf(cell),
      `${cell.drawsEarly} + ${cell.drawsLate}`,
      fixed(cell.text.floor),
      fixed(cell.text.drift),
      signed(cell.text.delta),
      pValue(cell.confirmation?.adjP),
    ]);
  const figures = ['Draws', 'Floor', 'Across', 'Delta', 'Adjusted p'];
  const all = countOf(perCell.length, 'cell');
  const summary = rows.length < perCell.length ? `The ${MOST_ROWS} largest changes of ${all}` : `Show ${all}`;
  const blocks = [table(['Question', 'Engine', 'Status', ...figures], rows, 3)];
  return [{ title: 'Cells', blocks: [{ kind: 'details', summary, blocks }] }];
}
