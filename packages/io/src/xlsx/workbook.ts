// The parts of a workbook are those of ECMA-376, part 1, chapter 18.
import { readZip } from '../bytes/zip.js';
import { refuseFormat } from '../faults.js';
import type { InputFile } from '../file.js';
import { checkLimit } from '../limits.js';
import { StringRuns, visitXml, type XmlVisitor } from './xml.js';

export interface Workbook {
  file: string;
  /** The sheets of cells that are not hidden, in the order of their tabs. */
  sheets: { name: string; visit: (visitor: XmlVisitor) => void }[];
  strings: string[];
  /** For each cell style, whether it shows a number as a date. */
  dateStyles: boolean[];
  /** The day that date 0 stands for, in milliseconds since 1970. */
  epoch: number;
}

type Visit = (path: string | undefined, visitor: XmlVisitor) => void;

const WORKBOOK = 'xl/workbook.xml';
const BUILT_IN_DATE = /^(?:1[4-7]|22|2[7-9]|3[01]|36|5[0-8])$/;

function readRelations(visit: Visit): Map<string | undefined, { kind?: string; path: string }> {
  const relations = new Map<string | undefined, { kind?: string; path: string }>();
  visit('xl/_rels/workbook.xml.rels', {
    open(element, attribute) {
      if (element !== 'Relationship') return;
      const target = attribute('Target') ?? '';
      const path = target.startsWith('/') ? target.slice(1) : `xl/${target}`;
      relations.set(attribute('Id'), { kind: attribute('Type')?.split('/').at(-1), path });
    },
  });
  return relations;
}

function readStrings(visit: Visit, path: string | undefined, file: string): string[] {
  const strings: string[] = [];
  const runs = new StringRuns();
  visit(path, {
    open: (element) => runs.open(element),
    close(element, text) {
      runs.close(element, text);
      if (element === 'si') checkLimit('values', strings.push(runs.take()), file);
    },
  });
  return strings;
}

/** Whether a number format shows a day or a year, once its literal text and colours are set aside. */
const showsDate = (code: string): boolean =>
  /[dy]/i.test(code.slice(0, 255).replace(/"[^"]*"|\[[^\]]*\]|[\\_*]./g, ''));

function readDateStyles(visit: Visit, path: string | undefined): boolean[] {
  const custom = new Map<string | undefined, boolean>();
  const styles: boolean[] = [];
  let inCellStyles = false;
  visit(path, {
    open(element, attribute) {
      const format = attribute('numFmtId');
      if (element === 'numFmt') custom.set(format, showsDate(attribute('formatCode') ?? ''));
      if (element === 'cellXfs') inCellStyles = true;
      if (element === 'xf' && inCellStyles)
        styles.push(custom.get(format) ?? BUILT_IN_DATE.test(format ?? ''));
    },
    close(element) {
      if (element === 'cellXfs') inCellStyles = false;
    },
  });
  return styles;
}

export function openWorkbook(file: InputFile): Workbook {
  const parts = readZip(file);
  if (!parts.has(WORKBOOK))
    refuseFormat(
      file.name,
      'This is a zip archive, but not an xlsx workbook. Unpack it, or save it as xlsx or CSV.',
    );
  let unpacked = 0;
  const visit: Visit = (path, visitor) => {
    if (path === undefined) return;
    const bytes = parts.get(path)?.();
    if (!bytes) throw new Error(`${path} is missing`);
    checkLimit('unpackedBytes', (unpacked += bytes.length), file.name);
    visitXml({ name: file.name, bytes }, visitor);
  };
  const relations = readRelations(visit);
  const pathOf = (wanted: string): string | undefined =>
    [...relations.values()].find(({ kind }) => kind === wanted)?.path;

  const sheets: Workbook['sheets'] = [];
  let epoch = Date.UTC(1899, 11, 30);
  visit(WORKBOOK, {
    open(element, attribute) {
      if (element === 'workbookPr' && /^(1|true)$/.test(attribute('date1904') ?? ''))
        epoch = Date.UTC(1904, 0, 1);
      if (element !== 'sheet' || (attribute('state') ?? 'visible') !== 'visible') return;
      const relation = relations.get(attribute('id'));
      if (!relation) throw new Error('a sheet is missing');
      if (relation.kind !== 'worksheet') return;
      sheets.push({ name: attribute('name') ?? '', visit: (visitor) => visit(relation.path, visitor) });
    },
  });
  const strings = readStrings(visit, pathOf('sharedStrings'), file.name);
  return { file: file.name, sheets, strings, dateStyles: readDateStyles(visit, pathOf('styles')), epoch };
}
