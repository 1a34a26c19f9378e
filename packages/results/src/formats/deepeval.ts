import { groupBy, hashJson, toText, valueAt } from '@floor/core';
import * as z from 'zod';
import { type Format, has, labelsIn, parseAs, stemOf, textsOf, totalAt } from '../format.js';
import { ImportedLog } from '../imported-log.js';
import { checkFigure } from '../run-log/check-figure.js';
import { anything, listOf, optionalNumber, optionalText } from './fields.js';

const success = z.boolean().nullish();
const metricSchema = z.object({
  name: z.string(),
  score: optionalNumber,
  threshold: optionalNumber,
  success,
  error: optionalText,
});
const cases = listOf(
  z.looseObject({ name: z.string(), success, metricsData: z.array(metricSchema).nullish() }),
);
const runSchema = z.object({
  testCases: cases,
  conversationalTestCases: cases,
  hyperparameters: anything,
  identifier: optionalText,
  testPassed: optionalNumber,
  testFailed: optionalNumber,
});

const runIn = (content: unknown): unknown =>
  has(content, 'testRunData') ? valueAt(content, 'testRunData') : content;

/** A test run of deepeval: a file of its results folder, or its latest run. */
export const deepeval: Format = {
  detect: ({ content }) =>
    has(runIn(content), 'testCases.0.name') || has(runIn(content), 'conversationalTestCases.0.name'),

  read({ file, content }, context) {
    const run = parseAs(runSchema, { file, content: runIn(content) }, 'deepeval');
    const cases = [...run.testCases, ...run.conversationalTestCases];
    const metrics = cases.flatMap(({ metricsData }) => metricsData ?? []);
    const log = new ImportedLog(file, 'deepeval');
    const chosen = log.chooseScore(['success', ...metrics.map(({ name }) => name)], context);
    const solver = run.identifier ?? toText(valueAt(run.hyperparameters, 'model')) ?? stemOf(file);
    log.scale = { low: 0, high: 1 };
    // A metric that passes under its threshold is one of faults.
    log.lowerIsBetter = metrics.some(
      ({ name, score, threshold, success }) =>
        name === chosen && (score ?? threshold) !== threshold && success === score! < threshold!,
    );

    const byName = groupBy(cases, ({ name }) => name);
    for (const own of cases) {
      const { name, success, metricsData, input, actualOutput, expectedOutput, scenario } = own;
      const counted = (metricsData ?? []).filter((metric) => chosen === 'success' || metric.name === chosen);
      const error = counted.find((metric) => metric.error)?.error ?? undefined;
      const hash = hashJson([input ?? scenario ?? valueAt(own, 'turns.0') ?? name, expectedOutput]);
      const score = chosen === 'success' ? success : counted[0]?.score;
      log.rows.push({
        task_id: byName.get(name)!.length > 1 ? `${name} ${hash.slice(0, 8)}` : name,
        solver,
        score: error === undefined && (score ?? null) !== null ? Number(score) : null,
        error,
        content: hash,
        cost: totalAt([own], 'tokenCost'),
        tokens: totalAt([own], 'inputTokenCount', 'outputTokenCount'),
        ...labelsIn(context, own.metadata, own.additionalMetadata, own),
        ...textsOf(context, input, actualOutput),
      });
    }
    const [passed, failed] = [run.testPassed ?? NaN, run.testFailed ?? NaN];
    checkFigure(log, chosen === 'success' ? passed / (passed + failed) : undefined);
    return log;
  },
};
