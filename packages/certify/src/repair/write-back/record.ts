import { hashJson, type Row, type Table, expandLiteral } from '@floor/core';
import type { Benchmark } from '../../benchmark/benchmark.js';
import { cellAt, promptOf } from '../../benchmark/cells.js';
import { hasRightColumn } from '../../benchmark/options.js';
import { unpackPrompt } from '../../benchmark/prompt.js';
import { answerWriters } from './answer-columns.js';
import { withCell } from './cell-tree.js';
import { withOpening, withOptions, withText, type Wording } from './texts.js';

/** A cell for each text. Beside a right option's own column, one cell may hold a list of the wrong ones. */
function withTextsInColumns(record: Row, keys: readonly string[], before: Wording, after: Wording): Row {
  let place = 0;
  return keys.reduce((row, key) => {
    const list = expandLiteral(cellAt(row, key));
    const isList = Array.isArray(list) && list.length > 0 && list[0] === before.texts[place];
    const [start, end] = [place, (place += isList ? list.length : 1)];
    const [olds, news] = [before.texts.slice(start, end), after.texts.slice(start, end)];
    if (olds.every((old, at) => old === news[at])) return row;
    return withCell(row, key, (cell) =>
      isList ? withOptions(cell, olds, news) : withText(cell, olds[0]!, news[0]!),
    );
  }, record);
}

type RecordWriter = (position: number, before: Wording, after: Wording) => Row;

/** Gives the record at a position with new wording, in the layout that it has. */
export function recordWriter(table: Table, benchmark: Benchmark): RecordWriter {
  const { mapping, shape } = benchmark;
  const { textKey, rightKey, wrongKey, choicesKey } = mapping;
  const textKeys = textKey ?? choicesKey ?? [rightKey!, wrongKey!];
  const isOneCell = choicesKey?.length === 1 && !hasRightColumn(mapping);
  const answers = answerWriters(table, benchmark);
  const others = table.columns.filter((key) => !textKeys.includes(key));

  /** Other columns may repeat the texts: a whole prompt beside its parts, or a copy of the chosen chat. */
  function withRepeats(record: Row, old: Row, before: Wording, after: Wording): Row {
    return others.reduce((row, key) => {
      const cell = old[key];
      if (shape === 'paired' && Array.isArray(cell)) {
        const twin = textKeys.find((each) => hashJson(old[each] ?? null) === hashJson(cell));
        return twin === undefined ? row : { ...row, [key]: row[twin] };
      }
      const prompt = shape === 'choice' ? promptOf(cell) : undefined;
      if (!prompt?.includes(before.texts[0]!) || unpackPrompt(prompt)?.texts[0] !== before.texts[0])
        return row;
      const isQuestion = key === mapping.questionKey || before.question === after.question;
      const reworded = withOptions(row[key], before.texts, after.texts);
      return {
        ...row,
        [key]: isQuestion ? reworded : withOpening(reworded, before.question, after.question),
      };
    }, record);
  }

  return (position, before, after) => {
    const old = table.rows[position]!;
    let record = old;
    if (before.texts.some((text, place) => text !== after.texts[place])) {
      record = isOneCell
        ? withCell(record, textKeys[0]!, (cell) => withOptions(cell, before.texts, after.texts))
        : withTextsInColumns(record, textKeys, before, after);
    }
    for (const part of ['passage', 'question'] as const) {
      if (before[part] === after[part]) continue;
      const holder = mapping[`${part}Key`] ?? 'none';
      for (const key of holder === 'none' ? textKeys : [holder])
        record = withCell(record, key, (cell) => withOpening(cell, before[part], after[part]));
    }
    record = withRepeats(record, old, before, after);
    return answers.reduce((row, write) => write(row, position, before, after), record);
  };
}
