import { countOf, hashJson } from '@floor/core';
import * as z from 'zod';
import { checkFigure } from '../run-log/check-figure.js';
import { ImportedLog } from '../imported-log.js';
import { firstRow, has, labelsIn, type Format, parseAs, stemOf } from '../format.js';
import { anything, taskId } from './fields.js';

const episodesSchema = z.array(
  z.object({
    task_id: taskId,
    trial: z.number().default(0),
    reward: z.number(),
    info: z.looseObject({
      task: z
        .looseObject({ actions: z.array(z.object({ name: z.string() })), outputs: z.array(z.unknown()) })
        .optional(),
      error: anything,
      reward_info: anything,
    }),
  }),
);

/** The tools of the airline and retail domains that leave the database as it was. */
export const READ_ONLY: RegExp =
  /^((get|list|search|find)_.*|calculate|think|respond|transfer_to_human_agents)$/;

/** tau-bench's trajectories. */
export const tauBench: Format = {
  detect: (source) =>
    has(firstRow(source), 'task_id', 'reward', 'info', 'traj') ||
    has(firstRow(source), 'task_id', 'reward', 'info.task.actions'),

  read(source, context) {
    const episodes = parseAs(episodesSchema, source, 'tau-bench');
    const stem = stemOf(source.file);
    const domain = /airline|retail/.exec(stem)?.[0];
    const solver = stem.replace(/[-_.](airline|retail)$/, '');
    const log = new ImportedLog(source.file, 'tau-bench', domain);
    log.scoredBy = 'reward';

    for (const { task_id, trial, reward, info } of episodes) {
      const { task } = info;
      log.rows.push({
        task_id: String(task_id),
        solver,
        score: reward,
        run: String(trial),
        ...labelsIn(context, task, info),
        content: task && hashJson(task),
        noopPasses:
          task && task.outputs.length === 0 && task.actions.every(({ name }) => READ_ONLY.test(name)),
      });
    }
    const ungraded = episodes.filter(({ info }) => Boolean(info.error) || info.reward_info === null).length;
    const message = `${countOf(ungraded, 'episode')} crashed or ended ungraded. Each counts as 0, as in tau-bench.`;
    log.warn({ ungraded_episodes: ungraded && message });
    checkFigure(log, undefined);
    return log;
  },
};
