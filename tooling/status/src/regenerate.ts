// `npm run -s status [-- NAME…]`: certifies the catalogue's sets, or those whose run's name holds a NAME.
import { spawnSync } from 'node:child_process';
import { existsSync, mkdirSync, mkdtempSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, dirname, join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import type { Certificate } from '@floor/certify';
import { sha256 } from '@floor/core';
import {
  certificatePath,
  optionsOf,
  readEntries,
  readSplitEntries,
  type Run,
  RUNS,
  SPLIT_RUNS,
} from './entries.js';
import { formatted, STATUS_PAGE, withSplitTable, withTable } from './status-page.js';

const CLI = fileURLToPath(new URL('../../../apps/cli/dist/floor.js', import.meta.url));
const STORED = fileURLToPath(new URL('../../release/stored/public', import.meta.url));
const DATA = resolve(
  process.env.FLOOR_DATA ?? fileURLToPath(new URL('../../../../shared/data', import.meta.url)),
);

function faultsOf({ set: { path, sha256: hash, labels, train } }: Run): string[] {
  const files = [{ file: join(DATA, path), hash }];
  for (const beside of [labels, train])
    if (beside) files.push({ file: join(DATA, dirname(path), beside.file), hash: beside.sha256 });
  return files.flatMap(({ file, hash }) => {
    if (!existsSync(file)) return [`${file} is missing. FLOOR_DATA names the data folder.`];
    return sha256(readFileSync(file)) === hash ? [] : [`${file} does not have the catalogue's hash.`];
  });
}

function certify(run: Run): Certificate {
  const out = mkdtempSync(join(tmpdir(), 'floor-status-'));
  try {
    const config = join(out, 'flags.json');
    const { labelsFile, train, ...options } = optionsOf(run);
    writeFileSync(config, JSON.stringify({ ...options, out, quiet: true }));
    const labels = labelsFile === undefined ? [] : ['--labels-file', labelsFile];
    const { status } = spawnSync(
      process.execPath,
      [
        CLI,
        'certify',
        basename(run.set.path),
        '--config',
        config,
        ...labels,
        ...(train ? ['--train', train] : []),
      ],
      {
        cwd: join(DATA, dirname(run.set.path)),
        stdio: ['ignore', 'ignore', 'inherit'],
      },
    );
    if (status !== 0 && status !== 1)
      throw new Error(`${run.id}: floor ended with status ${String(status)}.`);
    return JSON.parse(readFileSync(join(out, 'certificate.json'), 'utf8')) as Certificate;
  } finally {
    rmSync(out, { recursive: true, force: true });
  }
}

/** A certificate is never made again. One of an earlier revision moves to the stored files, which must still open. */
async function store(run: Run, certificate: Certificate): Promise<void> {
  const path = certificatePath(run);
  const old = existsSync(path) ? (JSON.parse(readFileSync(path, 'utf8')) as Certificate) : undefined;
  if (old?.revision !== certificate.revision) {
    if (old) renameSync(path, join(STORED, `${run.id}-${basename(old.revision)}.json`));
    writeFileSync(path, await formatted(JSON.stringify(certificate), path));
  } else if (old.digest !== certificate.digest) {
    console.error(
      `${run.id} differs from the certificate of ${old.revision}. New results need a new revision.`,
    );
    process.exitCode = 1;
  }
}

const names = process.argv.slice(2);
const known = [...RUNS, ...SPLIT_RUNS];
// The results of v1 never change, so only its missing certificates are made.
const runs = known
  .filter((run) => run.protocol !== 'v1' || !existsSync(certificatePath(run)))
  .filter(({ id }) => names.length === 0 || names.some((name) => id.includes(name)));
const faults =
  runs.length > 0 ? runs.flatMap(faultsOf) : [`Name part of: ${known.map(({ id }) => id).join(', ')}`];
if (faults.length > 0) {
  console.error([...new Set(faults)].join('\n'));
  process.exit(2);
}

for (const run of runs) {
  mkdirSync(dirname(certificatePath(run)), { recursive: true });
  const started = performance.now();
  const certificate = certify(run);
  await store(run, certificate);
  const { status, source, split } = certificate;
  console.log(
    `${run.id}: ${status}, ${source.n} → ${split.n}, ${((performance.now() - started) / 1000).toFixed(1)} s`,
  );
}
const page = await withTable(readFileSync(STATUS_PAGE, 'utf8'), readEntries());
writeFileSync(STATUS_PAGE, await withSplitTable(page, readSplitEntries()));
