import type { AnswersAudit, AuditResult } from '@floor/certify';
import { baseName, countOf, listSome } from '@floor/core';
import {
  type Columns,
  details,
  type Fact,
  facts,
  pageSection,
  type Part,
  section,
  table,
} from '../blocks.js';
import { fixed, percent } from '../format.js';
import type { Section } from '../report.js';
import { CUE_COLUMNS, cueLabel, IDS_SHOWN } from './cues.js';

const KINDS = ['added', 'removed', 'reworded', 'relabelled'] as const;

/** How a benchmark differs from an earlier version: in its rows, and in its cues where it has any. */
export function changeSections(result: Partial<AuditResult> | AnswersAudit): Part<Section>[] {
  const { changes, against, blind }: Partial<Pick<AuditResult, 'changes' | 'against' | 'blind'>> = result;
  if (!changes) return [];
  const listed = (ids: readonly string[], most: number): string =>
    ids.length > 0 ? `${countOf(ids.length, 'row')}: ${listSome(ids, most)}` : 'none';
  const rows = (most: number): Fact[] => KINDS.map((kind) => [kind, listed(changes[kind], most)]);
  const moved = `the classifier went from ${percent(against?.blind.accuracy, 1)} to ${percent(blind?.accuracy, 1)}`;
  const brief = facts(
    ['before', against && `${against.verdict}; ${moved}`],
    ...rows(3),
    ['cues that went', against && listSome(against.gone.map(cueLabel), 3)],
    ['cues that came', against && listSome(against.came.map(cueLabel), 3)],
  );
  const cues = (['gone', 'came', 'stayed'] as const).flatMap(
    (change) => against?.[change].map((cue) => ({ ...cue, change })) ?? [],
  );
  const columns: Columns<(typeof cues)[number]> = {
    Change: ({ change }) => change,
    ...CUE_COLUMNS,
    'z before': ({ before }) => fixed(before, 1),
    'z now': ({ after }) => fixed(after, 1),
  };
  const title = `Against ${against ? baseName(against.file) : 'the earlier version'}, by ${changes.matchedBy}`;
  return [
    section(title, brief, details('The rows that changed', facts(...rows(IDS_SHOWN)))),
    pageSection('Cues, before and now', table(cues.slice(0, 50), columns, 3)),
  ];
}
