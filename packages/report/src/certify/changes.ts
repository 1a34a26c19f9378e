import type { AuditResult, CueChange } from '@floor/certify';
import { baseName, countOf, listSome } from '@floor/core';
import { fixed, percent } from '../format.js';
import type { Section } from '../report.js';
import { table } from '../table.js';
import { cueLabel } from './cues.js';

const KINDS = ['added', 'removed', 'reworded', 'relabelled'] as const;
const IDS_ON_PAGE = 2000;

/** How a benchmark differs from an earlier version: in its rows, and in its cues where it has any. */
export function changeSections({
  changes,
  against,
  blind,
}: Partial<Pick<AuditResult, 'changes' | 'against' | 'blind'>>): Section[] {
  if (!changes) return [];
  const rowFacts = (most: number): [string, string][] =>
    KINDS.map((kind) => [
      kind,
      changes[kind].length > 0
        ? `${countOf(changes[kind].length, 'row')}: ${listSome(changes[kind], most)}`
        : 'none',
    ]);
  const cues = (['gone', 'came', 'stayed'] as const).map((change): [string, CueChange[]] => [
    change,
    against?.[change] ?? [],
  ]);
  const cueFacts = cues
    .slice(0, 2)
    .flatMap(([change, own]): [string, string][] =>
      own.length > 0
        ? [[`cues that ${change === 'gone' ? 'went' : change}`, listSome(own.map(cueLabel), 3)]]
        : [],
    );
  const before: [string, string][] =
    against && blind
      ? [
          [
            'before',
            `${against.verdict}; the classifier went from ${percent(against.blind.accuracy, 1)} to ${percent(blind.accuracy, 1)}`,
          ],
        ]
      : [];
  const rows = cues.flatMap(([change, own]) =>
    own.map((cue) => [change, cueLabel(cue), cue.pointsTo, fixed(cue.before, 1), fixed(cue.after, 1)]),
  );
  return [
    {
      title: `Against ${against ? baseName(against.file) : 'the earlier version'}, by ${changes.matchedBy}`,
      blocks: [
        { kind: 'facts', facts: [...before, ...rowFacts(3), ...cueFacts] },
        {
          kind: 'details',
          summary: 'The rows that changed',
          blocks: [{ kind: 'facts', facts: rowFacts(IDS_ON_PAGE) }],
        },
      ],
    },
    {
      title: 'Cues, before and now',
      pageOnly: true,
      blocks:
        rows.length > 0
          ? [table(['Change', 'Cue', 'Points to', 'z before', 'z now'], rows.slice(0, 50), 3)]
          : [],
    },
  ];
}
