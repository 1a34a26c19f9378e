import { basename } from 'node:path';
import { present } from '@floor/core';
import { commandLine } from '@floor/pipeline';
import { optionsOf, type Entry } from '@floor/status';
import type { JSX } from 'preact';
import { Command, type Fact, Facts } from '../parts.js';

/** Where a set's file came from, and the command that makes its certificate again. */
export function Provenance({ entry }: { entry: Entry }): JSX.Element {
  const { origin, licence, credit, path, sha256, labels, train, note } = entry.set;
  const repository = origin.split(',')[0]!;
  const link = <a href={`https://github.com/${repository}`}>{repository}</a>;
  const files = present([{ file: basename(path), sha256 }, labels, train]);
  const facts: Fact[] = [
    ['Authors', credit],
    ['Origin', [link, `${origin.slice(repository.length)} (${licence}). `, note]],
    ...files.map((each): Fact => ['SHA-256', [<code>{each.sha256}</code>, ` ${each.file}`]]),
  ];
  const options = { ...optionsOf(entry), out: `out/${entry.id}` };
  return (
    <>
      <Facts facts={facts} />
      <Command text={commandLine(['certify', basename(path)], options)} />
    </>
  );
}
