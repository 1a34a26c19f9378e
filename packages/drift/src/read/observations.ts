import {
  countOf,
  FaultList,
  listSome,
  optionName,
  type Timestamp,
  toTimestamp,
  type Warning,
  warningsFrom,
} from '@floor/core';
import type { ImportedLog, ResultRow } from '@floor/results';
import type { CellName } from '../findings.js';
import { similarNames } from './similar-names.js';

/** One question put to one engine. */
export interface Attempt extends CellName {
  wave: string;
  draw: string;
  run: string;
  /** Undefined if the row records an error or holds no answer. */
  text: string | undefined;
  time: Timestamp | undefined;
  urls: readonly string[];
  question: string | undefined;
  /** The model that the reply names. */
  model: string | undefined;
  file: string;
}

/** An attempt that was answered. */
export interface Observation extends Attempt {
  text: string;
}

const CONFLICT = `An earlier row has this wave, question and draw, with another text. Give each capture its own wave, name the column that tells them apart with ${optionName('engineKey')} or ${optionName('runKey')}, or give ${optionName('drawKey', 'none')}.`;

const isAnswered = (attempt: Attempt): attempt is Observation => attempt.text !== undefined;

interface ObservationSet {
  observations: Observation[];
  /** Every row, in the order of the files. */
  attempts: Attempt[];
  duplicates: number;
  missingAnswers: number;
  warnings: Warning[];
}

const attemptOf = (row: ResultRow, { file }: ImportedLog, place: string): Attempt => ({
  questionId: row.task_id,
  engine: row.solver,
  wave: row.wave!,
  draw: row.run ?? place,
  run: row.batch ?? '',
  time: toTimestamp(row.timestamp),
  urls: row.urls ?? [],
  question: row.input?.trim().replace(/\s+/g, ' ') || undefined,
  text: row.output,
  model: row.model,
  file,
});

const identityOf = ({ run, wave, questionId, engine, draw, time }: Observation): string =>
  JSON.stringify([run, wave, questionId, engine, draw, time?.iso]);

/** Keeps the first of the rows that share an identity. */
export function distinctObservations(logs: readonly ImportedLog[]): ObservationSet {
  const byIdentity = new Map<string, Observation>();
  const attempts: Attempt[] = [];
  const missing: string[] = [];
  const conflicts = new FaultList();

  for (const [position, log] of logs.entries()) {
    for (const row of log.rows) {
      const observation = attemptOf(row, log, `${position}/${row.row!}`);
      const place = `${logs.length > 1 ? `${log.file} ` : ''}row ${row.row!}`;
      attempts.push(observation);
      if (!isAnswered(observation)) {
        missing.push(place);
        continue;
      }
      const identity = identityOf(observation);
      const earlier = byIdentity.get(identity);
      if (!earlier) byIdentity.set(identity, observation);
      else if (earlier.text !== observation.text)
        conflicts.add({ code: 'conflicting_duplicates', file: log.file, row: row.row, message: CONFLICT });
    }
  }

  conflicts.throwIfAny();
  const observations = [...byIdentity.values()];
  const message = `Left out ${countOf(missing.length, 'row')} with an error or no answer: ${listSome(missing)}.`;
  const warnings = [
    ...timeWarnings(observations),
    ...similarNames(observations, ['questionId', 'engine', 'wave']),
    ...warningsFrom({ missing_answers: missing.length && message }),
  ];
  const duplicates = attempts.length - missing.length - observations.length;
  return { observations, attempts, duplicates, missingAnswers: missing.length, warnings };
}

function timeWarnings(observations: readonly Observation[]): Warning[] {
  const unzoned = observations.filter(({ time }) => time?.zoned === false).length;
  const undated = observations.filter(({ time }) => !time).length;
  return warningsFrom({
    no_time_zone: unzoned && `UTC is assumed for ${countOf(unzoned, 'timestamp')} with no time zone.`,
    missing_timestamps:
      undated > 0 &&
      undated < observations.length &&
      `There is no timestamp on ${countOf(undated, 'observation')}. Where a whole wave has none, waves go by their names or by first appearance.`,
  });
}
