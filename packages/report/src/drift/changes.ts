import { countOf, truncate } from '@floor/core';
import type { CellResult, Change, DriftResult, Segment, Tally } from '@floor/drift';
import { type Columns, details, type Fact, facts, note, type Part, section, table } from '../blocks.js';
import { fixed, pValue, signed } from '../format.js';
import type { Block, Section, Span } from '../report.js';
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

const tallyFacts = (kind: string, tally: Tally): Fact[] =>
  (['came', 'went'] as const).map((way) => {
    const commonest = tally[way].slice(0, 6).map(({ name, cells }) => `${name} (${cells})`);
    return [`${kind} that ${way}`, commonest.join(', ')];
  });

/** The words and domains that came and went in most cells, between the first and the last wave. */
export function talliesSection({ publishedVerdict, domains, changes }: DriftResult): Part<Section> {
  const tallies = facts(
    ...(changes && publishedVerdict === 'DRIFT' ? tallyFacts('Words', changes.words) : []),
    ...(changes && domains?.verdict === 'DRIFT' ? tallyFacts('Domains', changes.domains) : []),
  );
  return section('Wording that changed', tallies, note('The figures in brackets count questions.'));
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
export function changedSection(result: DriftResult): Part<Section> {
  const { changed } = result;
  const [clearest] = changed;
  if (!clearest) return false;
  const nameOf = cellNamer(result);
  const asked = (change: Change): Part<Block> => {
    const spans = [{ text: truncate(change.question ?? '', BRIEF_ANSWER) }];
    return change.question && { kind: 'quotes', quotes: [{ label: `Question ${nameOf(change)}`, spans }] };
  };
  const brief = changed.slice(0, BRIEF_ROWS);
  return section(
    `What changed${changed.length > brief.length ? ` (${brief.length} of ${changed.length})` : ''}`,
    table<Change>(brief, { Question: nameOf, Since: ({ since }) => since, Change: changeInWords }, 3),
    asked(clearest),
    answersOf(clearest, BRIEF_ANSWER),
    ...changed.map((each) =>
      details(`${nameOf(each)}: ${changeInWords(each)}`, asked(each), answersOf(each)),
    ),
  );
}

const CELL_COLUMNS: Columns<CellResult> = {
  Question: ({ questionId }) => questionId,
  Engine: ({ engine }) => engine,
  Status: statusOf,
  Draws: ({ drawsEarly, drawsLate }) => `${drawsEarly} + ${drawsLate}`,
  Floor: ({ text }) => fixed(text.floor),
  Across: ({ text }) => fixed(text.drift),
  Delta: ({ text }) => signed(text.delta),
  'Adjusted p': ({ confirmation }) => pValue(confirmation?.adjP),
};

export function cellsSection({ perCell }: DriftResult): Part<Section> {
  const all = countOf(perCell.length, 'cell');
  const summary = perCell.length > MOST_ROWS ? `The ${MOST_ROWS} largest changes of ${all}` : `Show ${all}`;
  const largest = largestFirst(perCell).slice(0, MOST_ROWS);
  return section('Cells', details(summary, table(largest, CELL_COLUMNS, 3)));
}
