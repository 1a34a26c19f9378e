import type { Row, Table, Warning } from '@floor/core';
import { type Fixed, type FixSettings, makeFixes } from './fixes/make-fixes.js';
import { type Version, wordingOf } from './version.js';
import { applyWorksheet, checksOf, worksheetVersion } from './worksheet/read-edits.js';
import { versionHash, wordingHash } from './worksheet/sheet.js';

function rowsMatching(version: Version, sheet: Table): number {
  const wanted = new Map(checksOf(sheet).map((check) => [check?.position, check?.wording]));
  return version.benchmark.rows.filter(
    (row) => wanted.has(row.position) && wanted.get(row.position) === wordingHash(wordingOf(version, row)),
  ).length;
}

interface Revised {
  version: Version;
  fixed: Fixed[];
  /** The edited rows, by their positions in the source, and each worksheet's lines that edited them. */
  edited: number[];
  lines: Row[][];
  warnings: Warning[];
}

/** Fixes, and then each worksheet's edits and the fixes that those call for. */
export function revise(start: Version, settings: FixSettings, sheets: readonly Table[]): Revised {
  const first = makeFixes(start, settings);
  // A worksheet describes fixed rows. If this source is already those, it must not be fixed in another way first.
  const isFixed = sheets[0] && rowsMatching(start, sheets[0]) > rowsMatching(first.version, sheets[0]);
  const revised: Revised = {
    ...(isFixed ? { version: start, fixed: [] } : first),
    edited: [],
    lines: [],
    warnings: [],
  };
  const known = new Set<string | undefined>([undefined]);
  for (const sheet of sheets) {
    known.add(versionHash(revised.version.benchmark));
    const applied = applyWorksheet(revised.version, sheet);
    const { version, fixed } = makeFixes(applied.version, settings);
    revised.version = version;
    revised.fixed.push(...fixed);
    revised.edited = revised.edited.concat(applied.edited);
    revised.lines.push(applied.lines);
    if (!known.has(worksheetVersion(sheet))) {
      const message = `${sheet.file} was written for another version of ${start.table.file}. Its edits were made, but any that came before it are only in the repaired file that was written with it.`;
      revised.warnings.push({ code: 'other_version', message });
    }
    if (applied.edited.length === 0)
      revised.warnings.push({ code: 'no_edits', message: `${sheet.file} changes no row.` });
  }
  return revised;
}
