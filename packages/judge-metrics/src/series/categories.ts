import {
  compareText,
  countOf,
  FaultList,
  findColumn,
  groupBy,
  InputError,
  listSome,
  quote,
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
    warnings.push({
      code: 'merged_categories',
      message: `${alike.map(quote).join(' and ')} are taken as one category.`,
    });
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
  if (matches === 0) {
    const message = `It lists none of the judged items, such as ${examples}.`;
    throw new InputError({ code: 'no_matching_items', file: table.file, message, option: 'categories' });
  }
  if (unlisted.size > 0) {
    const message = `${table.file} does not list ${countOf(unlisted.size, 'judged question')}: ${examples}.`;
    warnings.push({ code: 'unlisted_items', message });
  }
}
