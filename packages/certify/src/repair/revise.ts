import { InputError, optionName, type Row, type Table, type Warning } from '@floor/core';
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

function otherVersion(sheet: Table, source: Table): InputError {
  const message =
    `It was written for another version of ${source.file}, so edits of earlier rounds could be lost. Put the repair.json ` +
    `that was written with it beside it, and give the same source, ${optionName('seed')} and fixes; or give that round's repaired file as the source.`;
  return new InputError({ code: 'other_version', file: sheet.file, message, option: 'apply' });
}

interface Revised {
  version: Version;
  fixed: Fixed[];
  /** The edited rows, by their positions in the source, and each worksheet's lines that edited them. */
  edited: number[];
  lines: Row[][];
  /** The hash of each version that the rows went through. */
  versions: string[];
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
    versions: [],
    warnings: [],
  };
  for (const sheet of sheets) {
    revised.versions.push(versionHash(revised.version.benchmark));
    const wanted = worksheetVersion(sheet);
    if (wanted !== undefined && !revised.versions.includes(wanted)) throw otherVersion(sheet, start.table);
    const applied = applyWorksheet(revised.version, sheet);
    const { version, fixed } = makeFixes(applied.version, settings);
    revised.version = version;
    revised.fixed.push(...fixed);
    revised.edited = revised.edited.concat(applied.edited);
    revised.lines.push(applied.lines);
    if (applied.edited.length === 0)
      revised.warnings.push({ code: 'no_edits', message: `${sheet.file} changes no row.` });
  }
  revised.versions.push(versionHash(revised.version.benchmark));
  return revised;
}
