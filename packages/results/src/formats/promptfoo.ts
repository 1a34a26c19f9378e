import {
  bigintAsText,
  countOf,
  groupBy,
  hashJson,
  quote,
  refuse,
  toNumber,
  toText,
  valueAt,
} from '@floor/core';
import { sum } from '@floor/stats';
import * as z from 'zod';
import { firstRow, type Format, has, labelsIn, parseAs, textsOf, toScore, totalAt } from '../format.js';
import { ImportedLog } from '../imported-log.js';
import type { ResultRow } from '../row.js';
import { checkFigure } from '../run-log/check-figure.js';
import { anything, optionalText } from './fields.js';

const resultSchema = z.object({
  provider: z.object({ id: z.string(), label: optionalText }),
  prompt: z.object({ raw: anything, label: optionalText, display: optionalText }).optional(),
  promptIdx: z.number().optional(),
  testIdx: z.number().optional(),
  vars: z.record(z.string(), z.unknown()).nullish(),
  testCase: z.looseObject({}).optional(),
  response: z.object({ cached: z.boolean().nullish(), output: anything, tokenUsage: anything }).nullish(),
  cost: anything,
  gradingResult: anything,
  success: z.boolean(),
  score: z.number().nullish(),
  namedScores: z.record(z.string(), z.unknown()).nullish(),
  error: optionalText,
  failureReason: z.number().optional(),
});
const outputSchema = z.object({
  timestamp: z.string().optional(),
  prompts: z.array(z.object({ metrics: anything })).optional(),
  stats: anything,
  results: z.array(resultSchema),
});
type Result = z.infer<typeof resultSchema>;
type Output = z.infer<typeof outputSchema>;

const REAL_ERROR = 2;
const isOutput = (content: unknown): boolean => has(content, 'version', 'results', 'stats');
const providerOf = ({ provider }: Result): string => provider.label || provider.id;
const promptOf = ({ promptIdx, prompt }: Result): string =>
  promptIdx?.toString().padStart(6) ?? prompt?.label ?? prompt?.display ?? '';

/** `error` also holds the text of a failed assertion. Version 2 has no reason, but grades only what did not fail to run. */
const didNotRun = ({ failureReason, error, gradingResult }: Result): boolean =>
  failureReason === undefined ? Boolean(error) && !gradingResult : failureReason === REAL_ERROR;

const valueOf = (result: Result, name: string): number | undefined =>
  toScore(name === 'success' || name === 'score' ? result[name] : result.namedScores?.[name]);

/** A solver is a provider with a prompt. */
function solverNamer(results: readonly Result[]): (result: Result) => string {
  const byProvider = [...groupBy(results, providerOf)];
  const prompts = new Map(
    byProvider.map(([provider, own]) => [provider, [...new Set(own.map(promptOf))].sort()]),
  );
  return (result) => {
    const own = prompts.get(providerOf(result))!;
    return providerOf(result) + (own.length > 1 ? ` (prompt ${own.indexOf(promptOf(result)) + 1})` : '');
  };
}

/**
 * A repeat gets a new `testIdx`, so a test is known by its content and numbered by its first appearance. Where the
 * variables were stripped from the file, the filled-in prompt stands for them, and failing that only the place does.
 */
function identifyTests(
  log: ImportedLog,
  results: readonly Result[],
  configured: unknown,
): Map<Result, Pick<ResultRow, 'task_id' | 'content'>> {
  const ordered = results.toSorted(
    (a, b) => (a.testIdx ?? 0) - (b.testIdx ?? 0) || (a.promptIdx ?? 0) - (b.promptIdx ?? 0),
  );
  const prompts = new Map(ordered.toReversed().map(({ testIdx, prompt }) => [testIdx, toText(prompt?.raw)]));
  const stripped = ordered.every(
    ({ vars, testIdx }) => testIdx !== undefined && Object.keys(vars ?? {}).length === 0,
  );
  if (stripped && prompts.size > 1 && new Set(prompts.values()).size === 1) {
    // The file does not record `--repeat`, but a test's repeats are neighbours, and the config may list the tests.
    const isListed =
      Array.isArray(configured) &&
      configured.every((test) => typeof test === 'object') &&
      prompts.size % configured.length === 0;
    const repeats = isListed ? prompts.size / configured.length : 1;
    const message = 'its tests have no variables, so each is known by its place alone.';
    const remedy = 'Repeats would pass for further tasks, so export it with its variables.';
    if (isListed) log.warn({ tests_by_position: message });
    else log.doubts.push({ code: 'tests_by_position', message: `${message} ${remedy}` });
    return new Map(ordered.map((each) => [each, { task_id: String(Math.floor(each.testIdx! / repeats)) }]));
  }
  const ids = new Map<string, string>();
  return new Map(
    ordered.map((result) => {
      const { vars, testCase, testIdx } = result;
      const asked = stripped ? prompts.get(testIdx) : vars;
      const content = hashJson([asked, testCase?.description, testCase?.assert]);
      if (!ids.has(content))
        ids.set(content, testIdx === undefined ? content.slice(0, 12) : String(ids.size));
      return [result, { task_id: ids.get(content)!, content }];
    }),
  );
}

/** promptfoo files two providers of one id and no label under one prompt, and nothing then tells their results apart. */
function refuseSharedColumns(file: string, results: readonly Result[]): void {
  const placed = results.filter(({ testIdx, promptIdx }) => testIdx !== undefined && promptIdx !== undefined);
  const byPlace = groupBy(placed, (result) => `${result.testIdx} ${result.promptIdx} ${providerOf(result)}`);
  const [twice] = [...byPlace.values()].find(({ length }) => length > 1) ?? [];
  if (!twice) return;
  const message = `The provider ${quote(providerOf(twice))} is listed twice, and promptfoo has mixed the results. Give each a label in its config, and run it again.`;
  refuse('bad_log', message, { file });
}

/** The tool keeps totals for each provider and prompt, or in version 2 for the whole file. */
function checkTotals(log: ImportedLog, { results, prompts, stats }: Output, rowOf: Map<Result, ResultRow>) {
  const name = log.scoredBy;
  const byPrompt = results.every(({ promptIdx }) => prompts?.[promptIdx ?? -1]?.metrics);
  for (const own of groupBy(results, ({ promptIdx }) => byPrompt && promptIdx).values()) {
    const totals = byPrompt ? prompts![own[0]!.promptIdx!]!.metrics : stats;
    const total = (key: string): number => toNumber(valueAt(totals, key)) ?? NaN;
    const counts = (
      byPrompt ? ['testPassCount', 'testFailCount', 'testErrorCount'] : ['successes', 'failures', 'errors']
    ).map(total);
    const values = own.flatMap((result) => valueOf(result, name) ?? []);
    const isNamed = name !== 'success' && name !== 'score';
    const points = isNamed ? total(`namedScores.${name}`) : name === 'score' ? total(name) : counts[0]!;
    const over = isNamed
      ? total(`namedScoreWeights.${name}`) || total(`namedScoresCount.${name}`) || values.length
      : sum(counts.map((count) => count || 0));
    const rows = own.flatMap((result) => rowOf.get(result) ?? []);
    const reason = isNamed
      ? 'promptfoo averages assertions, and Floor tests'
      : 'promptfoo counts every result, errors and replays too';
    const isWhole = isNamed || over === own.length;
    if (rows.length > 0)
      checkFigure(log, points / over, { rows, explanations: isWhole ? [[reason, sum(values) / over]] : [] });
    if (!isWhole && over > 0) log.expectCount(over, 'result', own.length);
  }
}

/** promptfoo's output, of version 2 or 3, with or without its wrapper, or as JSON Lines. */
export const promptfoo: Format = {
  detect: (source) =>
    isOutput(source.content) ||
    (has(source.content, 'results') && isOutput(valueAt(source.content, 'results'))) ||
    has(firstRow(source), 'provider.id', 'success', 'promptIdx'),

  read(source, context) {
    const { file, content } = source;
    const inner = isOutput(content) ? content : valueAt(content, 'results');
    const output: Output = Array.isArray(content)
      ? { results: parseAs(z.array(resultSchema), source, 'promptfoo') }
      : parseAs(outputSchema, { file, content: inner }, 'promptfoo');
    const { results, timestamp } = output;
    if (!Array.isArray(content)) refuseSharedColumns(file, results);
    const log = new ImportedLog(file, 'promptfoo');
    // An assertion scores 1 when it holds, even one that is named for a cost.
    log.lowerIsBetter = false;
    const named = results.flatMap((result) => Object.keys(result.namedScores ?? {}));
    const graded =
      results.some((result) => result.score !== Number(result.success)) ||
      context.options.scoreKey === 'score';
    const chosen = log.chooseScore(['success', ...(graded ? ['score'] : []), ...named], context)!;
    const configured = Array.isArray(content) ? undefined : valueAt(content, 'config.tests');
    const tests = identifyTests(log, results, configured);
    const solverOf = solverNamer(results);

    const drawn = new Set<string>();
    const rowOf = new Map<Result, ResultRow>();
    const cachedLast = (result: Result): number => Number(result.response?.cached ?? false);
    for (const result of results.toSorted((a, b) => cachedLast(a) - cachedLast(b))) {
      const [test, solver, { response }] = [tests.get(result)!, solverOf(result), result];
      if (response?.cached && drawn.has(`${test.task_id}/${solver}`)) continue;
      drawn.add(`${test.task_id}/${solver}`);
      const error = didNotRun(result) ? (result.error ?? 'error') : undefined;
      const reply = response?.output;
      const text = typeof reply === 'object' && reply ? JSON.stringify(reply, bigintAsText) : reply;
      rowOf.set(result, {
        ...test,
        solver,
        score: error === undefined ? (valueOf(result, chosen) ?? null) : null,
        error,
        cost: totalAt([result], 'cost'),
        tokens: totalAt([response], 'tokenUsage.total'),
        replayed: response?.cached ?? false,
        // A cached reply was given at some earlier time, which the file does not record.
        timestamp: response?.cached ? undefined : timestamp,
        ...labelsIn(context, result.testCase?.metadata, result.vars, result),
        ...textsOf(context, result.prompt?.raw, text),
      });
      log.rows.push(rowOf.get(result)!);
    }
    const replays = results.length - log.rows.length;
    log.warn({
      cached_repeats: replays && `${countOf(replays, 'repeat')} replayed from the cache left out.`,
    });
    if (log.rows.every(({ score }) => score === null || (score >= 0 && score <= 1)))
      log.scale = { low: 0, high: 1 };
    checkTotals(log, output, rowOf);
    return log;
  },
};
