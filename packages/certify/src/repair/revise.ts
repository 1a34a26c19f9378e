import { optionName, refuse, type Table, type Warning } from '@floor/core';
import { type Fixed, type FixSettings, makeFixes } from './fixes/make-fixes.js';
import { type Version, wordingOf } from './version.js';
import { hasDecisions, withEarlier } from './worksheet/decisions.js';
import { type Applied, applyWorksheet, checksOf, worksheetVersion } from './worksheet/read-edits.js';
import { versionHash, wordingHash } from './worksheet/sheet.js';

function rowsMatching(version: Version, sheet: Table): number {
  const wanted = new Map(checksOf(sheet).map((check) => [check?.position, check?.wording]));
  const rows = version.benchmark.rows.filter(({ position }) => wanted.has(position));
  return rows.filter((row) => wanted.get(row.position) === wordingHash(wordingOf(version, row))).length;
}

function refuseVersion(sheet: Table, source: Table): never {
  const message = `It was written for another version of ${source.file}, so edits of earlier rounds could be lost. Put the repair.json that was written with it beside it, and give the same source, ${optionName('seed')} and fixes; or give that round's repaired file as the source.`;
  refuse('other_version', message, { file: sheet.file, option: 'apply' });
}

interface Revised {
  version: Version;
  fixed: Fixed[];
  /** What each worksheet did. */
  rounds: Applied[];
  /** The hash of each version that the rows went through. */
  versions: string[];
  warnings: Warning[];
}

/** Fixes, and then each worksheet's edits and the fixes that those call for. */
export function revise(start: Version, settings: FixSettings, sheets: readonly Table[]): Revised {
  // Decisions on keys bring no fixes with them: stored picks name options by their places.
  const fixesAround = (version: Version, sheet: Table | undefined): ReturnType<typeof makeFixes> =>
    sheet && hasDecisions(sheet) ? { version, fixed: [] } : makeFixes(version, settings);
  const first = fixesAround(start, sheets[0]);
  // A worksheet describes fixed rows. If this source is already those, it must not be fixed in another way first.
  const isFixed = sheets[0] && rowsMatching(start, sheets[0]) > rowsMatching(first.version, sheets[0]);
  const base = isFixed ? { version: start, fixed: [] } : first;
  const revised: Revised = { ...base, rounds: [], versions: [], warnings: [] };
  let last: { sheet: Table; on: Version } | undefined;
  for (const given of sheets) {
    revised.versions.push(versionHash(revised.version.benchmark));
    const wanted = worksheetVersion(given);
    if (wanted !== undefined && !revised.versions.includes(wanted)) refuseVersion(given, start.table);
    // The same sheet of decisions, filled in further, starts again from the rows that it was written for.
    if (last && hasDecisions(last.sheet) && hasDecisions(given) && wanted === worksheetVersion(last.sheet)) {
      last.sheet = withEarlier(given, { ...last.sheet, rows: revised.rounds.at(-1)!.lines });
      revised.rounds.pop();
    } else last = { sheet: given, on: revised.version };
    const applied = applyWorksheet(last.on, last.sheet);
    const { version, fixed } = fixesAround(applied.version, given);
    revised.version = version;
    revised.fixed.push(...fixed);
    revised.rounds.push(applied);
    if (applied.lines.length === 0)
      revised.warnings.push({ code: 'no_edits', message: `${given.file} changes no row.` });
  }
  revised.versions.push(versionHash(revised.version.benchmark));
  return revised;
}
