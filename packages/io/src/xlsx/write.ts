import { toText } from '@floor/core';
import PizZip from 'pizzip';
import { printJson } from '../json/print.js';

const SCHEMAS = 'http://schemas.openxmlformats.org';
const RELATIONS = `${SCHEMAS}/officeDocument/2006/relationships`;
const MAIN = `xmlns="${SCHEMAS}/spreadsheetml/2006/main"`;
const TYPE = 'application/vnd.openxmlformats';

const relation = (kind: string, target: string): string =>
  `<Relationships xmlns="${SCHEMAS}/package/2006/relationships"><Relationship Id="r1" Type="${RELATIONS}/${kind}" Target="${target}"/></Relationships>`;

/** The least that a workbook of one sheet needs beside it (ECMA-376, part 1, chapter 12). */
const FRAME = {
  '[Content_Types].xml': `<Types xmlns="${SCHEMAS}/package/2006/content-types"><Default Extension="rels" ContentType="${TYPE}-package.relationships+xml"/><Override PartName="/xl/workbook.xml" ContentType="${TYPE}-officedocument.spreadsheetml.sheet.main+xml"/><Override PartName="/xl/worksheets/sheet1.xml" ContentType="${TYPE}-officedocument.spreadsheetml.worksheet+xml"/></Types>`,
  '_rels/.rels': relation('officeDocument', 'xl/workbook.xml'),
  'xl/workbook.xml': `<workbook ${MAIN} xmlns:r="${RELATIONS}"><sheets><sheet name="Sheet1" sheetId="1" r:id="r1"/></sheets></workbook>`,
  'xl/_rels/workbook.xml.rels': relation('worksheet', 'worksheets/sheet1.xml'),
};

const NOT_IN_XML = /_(?=x[\da-fA-F]{4}_)|(?![\t\n\r])[\p{Cc}\p{Cs}\uFFFE\uFFFF]/gu;
const escaped = (text: string): string =>
  text
    .replace(NOT_IN_XML, (odd) => `_x${odd.charCodeAt(0).toString(16).padStart(4, '0')}_`)
    .replace(/[&<>\r]/g, (mark) => `&#${mark.charCodeAt(0)};`);

/** Text is stored as text, so none runs as a formula. */
function cellXml(value: unknown): string {
  if (value === null || value === undefined) return '<c/>';
  if (typeof value === 'boolean') return `<c t="b"><v>${Number(value)}</v></c>`;
  if (typeof value === 'bigint' || Number.isFinite(value)) return `<c><v>${toText(value)}</v></c>`;
  const text = typeof value === 'string' ? value : printJson(value);
  return `<c t="inlineStr"><is><t xml:space="preserve">${escaped(text)}</t></is></c>`;
}

/** A workbook of one sheet with these cells, and no formatting. */
export function writeXlsx(grid: readonly (readonly unknown[])[]): Uint8Array {
  const rows = grid.map((cells, index) => `<row r="${index + 1}">${cells.map(cellXml).join('')}</row>`);
  const sheet = `<worksheet ${MAIN}><sheetData>${rows.join('')}</sheetData></worksheet>`;
  const zip = new PizZip();
  // A fixed date, so that the same cells give the same bytes.
  const date = new Date(2000, 0, 1);
  for (const [path, xml] of Object.entries({ ...FRAME, 'xl/worksheets/sheet1.xml': sheet }))
    zip.file(path, xml, { date });
  return zip.generate({ type: 'uint8array', compression: 'DEFLATE' });
}
