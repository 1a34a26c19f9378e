import {
  compareText,
  countOf,
  FaultList,
  findColumn,
  groupBy,
  listSome,
  quote,
  refuse,
  requireColumn,
  type Table,
  type Warning,
} from '@floor/core';
import { type Judgment, plainText, recordsOf } from '@floor/results';

function readCategories(table: Table): Map<string, string> {
  const idColumn =
    findColumn(table, 'question_id', 'item_id', 'id', 'uid', 'idx', 'queryId', 'instruction') ?? 'item';
  const ids = findColumn(table, 'item') ?? requireColumn(table, idColumn, 'categories');
  const names = requireColumn(table, 'category', 'categories');
  const faults = new FaultList();
  const categories = new Map<string, string>();
  for (const record of recordsOf(table, faults)) {
    const [id, category] = [record.required(ids), record.required(names)];
    const earlier = categories.get(id) ?? category;
    if (earlier !== category) record.reject(names, `${quote(earlier)}, as in an earlier row for this item`);
    categories.set(id, earlier);
  }
  faults.throwIfAny();
  return categories;
}

/** Gives categories that differ only in case, spacing or a full stop the commonest spelling among them. */
export function unifyCategories(judgments: readonly Judgment[], warnings: Warning[]): void {
  const spellings = groupBy(judgments, ({ category }) => category);
  const names = [...spellings.keys()].filter((name) => name !== undefined);
  for (const alike of groupBy(names, (name) => plainText(name).toLowerCase().replace(/\.$/, '')).values()) {
    if (alike.length === 1) continue;
    const [usual] = alike.sort(
      (a, b) => spellings.get(b)!.length - spellings.get(a)!.length || compareText(a, b),
    );
    for (const judgment of alike.flatMap((name) => spellings.get(name)!)) judgment.category = usual;
    const message = `${alike.map(quote).join(' and ')} are taken as one category.`;
    warnings.push({ code: 'merged_categories', message });
  }
}

/** Gives each judgment the category that a table of questions has for it. */
export function joinCategories(judgments: readonly Judgment[], table: Table, warnings: Warning[]): void {
  const categories = readCategories(table);
  const unlisted = new Set<string>();
  let matches = 0;
  for (const judgment of judgments) {
    const question = judgment.cluster ?? judgment.task_id;
    const category = categories.get(question);
    if (category === undefined) unlisted.add(question);
    else matches++;
    judgment.category = category ?? judgment.category;
  }
  const examples = listSome([...unlisted].map(quote), 3);
  const place = { file: table.file, option: 'categories' };
  if (matches === 0)
    refuse('no_matching_items', `It lists none of the judged items, such as ${examples}.`, place);
  const message = `${table.file} does not list ${countOf(unlisted.size, 'judged question')}: ${examples}.`;
  if (unlisted.size > 0) warnings.push({ code: 'unlisted_items', message });
}
