import { groupBy, toText, valueAt } from '@floor/core';
import * as z from 'zod';
import { keyOf } from '../run-log/answer-key.js';
import { checkFigure } from '../run-log/check-figure.js';
import { ImportedLog } from '../imported-log.js';
import { firstRow, has, labelsIn, type Format, parseAs, stemOf, textsOf, toScore } from '../format.js';
import { anything, optionalText } from './fields.js';

const linesSchema = z.array(
  z.object({
    spec: z
      .object({ completion_fns: z.array(z.string()).optional(), eval_name: z.string().optional() })
      .optional(),
    final_report: anything,
    run_id: z.string().optional(),
    sample_id: optionalText,
    type: z.string().optional(),
    data: anything,
    created_at: z.string().optional(),
  }),
);
type Line = z.infer<typeof linesSchema>[number];

/** An event's scores by name: `correct` of a match, or the numbers of a metrics event. */
function scoresOf({ type, data }: Line): [string, unknown][] {
  if (type === 'match') return [['correct', valueAt(data, 'correct')]];
  if (type !== 'metrics' || typeof data !== 'object' || data === null) return [];
  return Object.entries(data).filter(([, value]) => typeof value === 'number' || typeof value === 'boolean');
}

/** The event log of OpenAI's evals. */
export const openaiEvals: Format = {
  detect: (source) =>
    has(firstRow(source), 'spec.eval_name') ||
    has(firstRow(source), 'final_report') ||
    has(firstRow(source), 'event_id', 'sample_id', 'type'),

  read(source, context) {
    const lines = parseAs(linesSchema, source, 'OpenAI evals');
    const spec = lines.find((line) => line.spec)?.spec;
    const solver = spec?.completion_fns?.[0] ?? stemOf(source.file);
    const log = new ImportedLog(source.file, 'OpenAI evals');
    const events = lines.filter((line) => line.sample_id);
    const names = new Set(events.flatMap((event) => scoresOf(event).map(([name]) => name)));
    const usual = ['correct', 'score'].filter((name) => names.has(name));
    const chosen = log.chooseScore([...usual, ...names], context);

    for (const [id, own] of groupBy(events, (event) => event.sample_id!)) {
      const scored = own.flatMap((event) => {
        const found = scoresOf(event).find(([name]) => name === chosen);
        return found ? { event, score: toScore(found[1]) ?? null } : [];
      });
      const sampling = own.find(({ type }) => type === 'sampling')?.data;
      const prompt = [valueAt(sampling, 'prompt.content') ?? valueAt(sampling, 'prompt')].flat().at(-1);
      const output = [valueAt(sampling, 'sampled')].flat()[0];
      // The tool's own accuracy leaves out a sample that was never graded. Here it stays, unscored.
      for (const { event, score } of scored.length > 0 ? scored : [{ event: own.at(-1)!, score: null }]) {
        const labels = labelsIn(context, event.data, event);
        log.rows.push({
          task_id: id,
          solver,
          score,
          timestamp: event.created_at,
          error: event.type === 'error' ? (toText(valueAt(event.data, 'message')) ?? 'error') : undefined,
          ...labels,
          // An id is the eval, its split and a number.
          benchmark: labels.benchmark ?? /^(.+)\.\d+$/.exec(id)?.[1],
          ...textsOf(context, prompt, output),
          targets: keyOf(valueAt(event.data, 'expected')),
          answer: toText(valueAt(event.data, 'sampled') ?? output),
        });
      }
    }
    const report = lines.find((line) => line.final_report !== undefined)?.final_report;
    log.cutOff = report === undefined;
    log.warn({ cut_off_log: log.cutOff && 'the log is cut off: it has no final report.' });
    const metric = chosen === 'correct' ? 'accuracy' : log.scoredBy;
    checkFigure(log, valueAt(report, metric), { metric });
    return log;
  },
};
