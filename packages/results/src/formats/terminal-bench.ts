import { baseName, groupBy, present } from '@floor/core';
import * as z from 'zod';
import {
  folderOf,
  type Format,
  has,
  type ImportContext,
  labelsIn,
  parseAs,
  stemOf,
  totalAt,
} from '../format.js';
import { ImportedLog } from '../imported-log.js';
import { checkFigure } from '../run-log/check-figure.js';
import { anything, optionalText } from './fields.js';

const TOOL = 'terminal-bench';
const trialSchema = z.object({
  task_id: z.string(),
  trial_name: optionalText,
  is_resolved: z.boolean().nullable(),
  trial_started_at: optionalText,
  total_input_tokens: anything,
  total_output_tokens: anything,
});
const resultsSchema = z.object({ results: z.array(trialSchema), accuracy: z.number().nullish() });
const metadataSchema = z.object({
  agent_name: z.string(),
  model_name: optionalText,
  agent_kwargs: anything,
  dataset_name: optionalText,
  task_ids: z.array(z.string()).nullish(),
  n_attempts: z.number().default(1),
  accuracy: z.number().nullish(),
});
interface Part {
  file: string;
  /** The run's folder, or its results file if that has another name than the tool's. */
  run: string;
  trial?: z.infer<typeof trialSchema>;
  results?: z.infer<typeof resultsSchema>;
  metadata?: z.infer<typeof metadataSchema>;
}

const isTrial = (content: unknown): boolean => has(content, 'task_id', 'is_resolved');
const isResults = (content: unknown): boolean => has(content, 'results.0.task_id', 'results.0.is_resolved');
const isMetadata = (content: unknown): boolean => has(content, 'run_id', 'agent_name');

function importRun(run: string, parts: readonly Part[], context: ImportContext): ImportedLog[] {
  const whole = parts.find(({ results }) => results);
  const metadata = parts.find((part) => part.metadata)?.metadata;
  // The run's results repeat every trial's, unless the run was stopped between writing the two.
  const listed = new Set(whole?.results!.results.map(({ trial_name }) => trial_name));
  const others = parts.flatMap(({ trial }) =>
    trial && (!whole || (trial.trial_name && !listed.has(trial.trial_name))) ? trial : [],
  );
  const trials = [...(whole?.results!.results ?? []), ...others];
  if (trials.length === 0) return [];
  const file = whole?.file ?? (run || parts[0]!.file);
  const log = new ImportedLog(file, TOOL, metadata?.dataset_name ?? undefined);
  log.scoredBy = 'is_resolved';
  log.agent = metadata && [folderOf(run, 2), metadata.agent_kwargs];
  log.companions = parts.map(({ file }) => file);
  const byPath = /[\\/]$/.test(run) ? baseName(run.slice(0, -1)) : stemOf(file);
  const solver = metadata ? present([metadata.agent_name, metadata.model_name]).join(' + ') : byPath;

  for (const trial of trials) {
    const { task_id, is_resolved: resolved, trial_started_at: started } = trial;
    log.rows.push({
      task_id,
      solver,
      // The tool counts a trial that it could not grade as unresolved.
      score: Number(resolved),
      tokens: totalAt([trial], 'total_input_tokens', 'total_output_tokens'),
      timestamp: started ?? undefined,
      ...labelsIn(context, trial),
    });
  }
  const ran = [...log.rows];
  log.addMissing(metadata?.task_ids ?? [], metadata?.n_attempts ?? 1, solver);
  const lacking = 'its run_metadata.json too, to learn the agent and whether the run is whole';
  log.readWith(metadata && { file }, lacking);
  const counted = whole ? ran.slice(0, whole.results!.results.length) : ran;
  checkFigure(log, whole?.results!.accuracy ?? metadata?.accuracy, { metric: 'accuracy', rows: counted });
  return [log];
}

/** A run of terminal-bench: its results or those of its trials, and its metadata. */
export const terminalBench: Format<Part> = {
  detect: ({ content }) => isTrial(content) || isResults(content) || isMetadata(content),
  sideFiles: /(^|\/)(tb\.lock|[^/]*\.txt|(panes|sessions|agent-logs)\/.*)$/,

  read(source) {
    const { file, content } = source;
    if (isTrial(content)) return { file, run: folderOf(file, 3), trial: parseAs(trialSchema, source, TOOL) };
    if (!isResults(content))
      return { file, run: folderOf(file), metadata: parseAs(metadataSchema, source, TOOL) };
    const run = baseName(file) === 'results.json' ? folderOf(file) : file;
    return { file, run, results: parseAs(resultsSchema, source, TOOL) };
  },

  join: (parts, context) =>
    [...groupBy(parts, ({ run }) => run)].flatMap(([run, own]) => importRun(run, own, context)),
};
