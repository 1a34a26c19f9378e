import { readdirSync, readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { sha256 } from '@floor/core';
import { ROOT } from './workspace.js';

/** A certificate in the repository, with the paths of the files that it was made from. */
export interface Committed {
  /** From the root of the repository. */
  path: string;
  inputs: string[];
}

const DATA = process.env.FLOOR_DATA ?? join(ROOT, '../shared/data');

interface Input {
  name: string;
  sha256: string;
}

// Several splits are named test.jsonl.
const isFileOf = (input: Input, file: string): boolean =>
  basename(file) === input.name && sha256(readFileSync(file)) === input.sha256;

function inFolder(folder: string, inputFolders: readonly string[]): Committed[] {
  const held = inputFolders.flatMap((each) =>
    readdirSync(each, { recursive: true, encoding: 'utf8' }).map((name) => join(each, name)),
  );
  return readdirSync(join(ROOT, folder))
    .filter((name) => name.endsWith('.json'))
    .map((name) => {
      const path = `${folder}/${name}`;
      const { inputs } = JSON.parse(readFileSync(join(ROOT, path), 'utf8')) as { inputs: Input[] };
      return { path, inputs: inputs.flatMap((input) => held.find((file) => isFileOf(input, file)) ?? []) };
    });
}

const STORED = 'tooling/release/stored';

/** Those whose inputs are in the repository. */
export const syntheticCertificates = (): Committed[] => [
  ...inFolder(`${STORED}/synthetic`, [join(ROOT, STORED, 'synthetic')]),
  ...inFolder(`${STORED}/examples`, [join(ROOT, 'examples')]),
];

/** Those whose inputs are the public data. */
export const publicCertificates = (): Committed[] =>
  [`${STORED}/public`, 'tooling/status/certificates'].flatMap((folder) => inFolder(folder, [DATA]));

/** What `runVerify` takes for a certificate. */
export function filesOf({ path, inputs }: Committed): { certificate: Read; inputs: Read[] } {
  const read = (file: string): Read => ({ name: basename(file), bytes: readFileSync(file) });
  return { certificate: read(join(ROOT, path)), inputs: inputs.map(read) };
}

interface Read {
  name: string;
  bytes: Uint8Array;
}
