import { checkOptions, hashJson, optionName, refuse } from '@floor/core';
import { readJson } from '@floor/io';
import { type FreezeResult, type PackLock, parseLock, SCORER_REVISION } from '@floor/lift';
import { freezeReport } from '@floor/report/lift';
import { jsonText } from '../json-text.js';
import type { Outcome } from '../outcome.js';
import { loadPack, type PackOptions } from './load-pack.js';
import { lockNameOf, type PackFiles } from './pack-files.js';
import { repeatsOption } from './reading.js';

export interface FreezeOptions extends PackOptions {
  /** The time of freezing, in UTC. */
  now: string;
  repeats?: number;
  /** Solvers to name in advance, as `NAME` or `NAME=REPEATS`. */
  solver?: readonly string[];
  force?: boolean;
}

/** `floor freeze pack`: fixes a pack's tasks, setup and repeats in a lock. Freezing the same again changes nothing. */
export async function freezePack(files: PackFiles, options: FreezeOptions): Promise<Outcome<FreezeResult>> {
  const earlier = files.lock && !options.force ? parseLock(readJson(files.lock), files.lock.name) : undefined;
  const pack = await loadPack({ ...files, lock: undefined }, options, { begunWith: earlier?.setupHash });
  const repeats = options.repeats ?? 1;
  const fresh: PackLock = {
    format: 'floor-pack-lock/1',
    frozenAt: options.now,
    pack: pack.hash,
    setupHash: pack.setupHash,
    setup: pack.setup,
    reading: pack.reading,
    scorerRevision: SCORER_REVISION,
    repeats,
    solvers: (options.solver ?? []).map((given) => {
      const [, name = given, count = repeats] = /^(.+)=(\d+)$/.exec(given) ?? [];
      return { name, repeats: checkOptions({ repeats: repeatsOption }, { repeats: count }).options.repeats! };
    }),
    taskIds: pack.tasks.map(({ id }) => id),
  };

  const lock = earlier ?? fresh;
  const fixedBy = (each: PackLock): string =>
    hashJson([each.pack, each.setupHash, each.repeats, each.solvers]);
  const lockFile = lockNameOf(pack.file);
  if (fixedBy(lock) !== fixedBy(fresh)) {
    const message = `The pack is already frozen, and not as it would be now. ${optionName('force')} replaces the lock, and earlier logs will then fail against it.`;
    refuse('already_frozen', message, { file: lockFile });
  }
  const { file, warnings } = pack;
  const result: FreezeResult = { format: 'floor-freeze/1', file, lockFile, lock, warnings };
  const written = earlier === undefined ? [{ name: lockFile, content: jsonText(lock) }] : [];
  return { result, good: true, report: freezeReport(result), files: written };
}
