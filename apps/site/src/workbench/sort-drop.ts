import { baseName, sha256 } from '@floor/core';
import { type Dropped, droppedIn, type Form, MAIN, type Values } from '../forms/form.js';
import type { Inspection } from '../workers/answers.js';
import { askWorkers } from './workers.js';

const HEAD_BYTES = 4096;

/** How Floor's own files begin, and the controls that take each, in whichever job has one. */
const SIGNS: [RegExp, string[]][] = [
  [/"format":\s*"floor-repair-progress/, ['progress']],
  [/"format":\s*"floor-(pack|plan)-lock/, ['lock']],
  [/"format":\s*"floor-plan\//, ['plan']],
  [/"format":\s*"floor-vectors/, ['embeddings']],
  [/\bw1-[\da-f]{8}-\d+-[\da-f]{8}\b|^\W*rank\W+id\W+reason\W/, ['apply']],
  [/^\W*task_id\W+weight\b/, ['weights']],
  // One short label on each line.
  [/^([\w.-]{1,20}\r?\n){8}/, ['labelsFile']],
];

/** What people call the files that look like the job's own. */
const NAMES: [RegExp, string[]][] = [
  [/(^|[^a-z])train/i, ['train']],
  [/label|human/i, ['human']],
  [/^(worksheet|suspects)\b/i, ['apply']],
];

const isFile = ({ path, files }: Dropped): boolean => files[0]?.name === path;
const headOf = (dropped: Dropped): Promise<string> =>
  isFile(dropped) ? dropped.files[0]!.slice(0, HEAD_BYTES).text() : Promise.resolve('');
const isCertificate = async (dropped: Dropped): Promise<boolean> =>
  /"format":\s*"floor-certificate/.test(await headOf(dropped)) ||
  dropped.files.some(({ name }) => name === `${dropped.path}/certificate.json`);

/** A certificate tells its inputs by their hashes. Anything else is its source, or its kept rows once it has one. */
async function placesToVerify(dropped: readonly Dropped[], values: Values): Promise<string[]> {
  const isMain = await Promise.all(dropped.map(isCertificate));
  const [certificate] = [...dropped.filter((_, at) => isMain[at]), ...droppedIn(values[MAIN])];
  const file = certificate?.files.find(
    ({ name }) => isFile(certificate) || name.endsWith('/certificate.json'),
  );
  const text = (await file?.text()) ?? '';
  const roles = await Promise.all(
    dropped.map(async (each) => {
      const hash = isFile(each) ? sha256(new Uint8Array(await each.files[0]!.arrayBuffer())) : 'none';
      return new RegExp(`"role":\\s*"(\\w+)"[^}]*"${hash}"`).exec(text)?.[1];
    }),
  );
  const hasSource = roles.includes('source') || 'source' in values;
  return dropped.map(({ path }, at) => {
    if (isMain[at]) return MAIN;
    if (roles[at]) return roles[at] === 'source' ? 'source' : 'with';
    const isSameName = droppedIn(values.source).some((old) => old.path === path);
    return (hasSource && !isSameName) || /^(certified|removed|kept)\b/.test(path) ? 'kept' : 'source';
  });
}

/** Inspects each file once, since that reads all of it. */
function inspector(form: Form): (file: Dropped) => Promise<Inspection> {
  const known = new Map<Dropped, Promise<Inspection>>();
  const inspect = (file: Dropped): Promise<Inspection> =>
    new Promise((resolve) => askWorkers(false, (job) => job.inspect(form, { [MAIN]: [file] }), resolve));
  return (file) => known.get(file) ?? known.set(file, inspect(file)).get(file)!;
}

/** A training split has its benchmark's columns and at least twice the rows, and is not a longer version of it. */
function isTrainingSplit({ preview: own }: Inspection, { preview: other }: Inspection): boolean {
  if (!own || !other || own.total < 2 * other.total || own.columns.join() !== other.columns.join())
    return false;
  return !own.rows.some((row) => other.rows.some((twin) => twin.join() === row.join()));
}

/** The control that each file of a drop belongs in, where it was not aimed at one for a side file. */
export async function sortDrop(form: Form, values: Values, dropped: readonly Dropped[]): Promise<string[]> {
  const has = (key: string): boolean => form.controls.some((control) => control.key === key);
  if (has('kept')) return placesToVerify(dropped, values);
  const placeBy = (rules: typeof SIGNS, text: string): string | undefined =>
    rules.flatMap(([sign, keys]) => (sign.test(text) ? keys : [])).find(has);
  const held = droppedIn(values[MAIN]).filter(({ isExample }) => !isExample);
  // A file that is alone on the page, or corrects the one that is there, is the job's own whatever it is called.
  const isOwn = (file: Dropped): boolean =>
    dropped.length + held.length < 2 || held.some(({ path }) => path === file.path);
  const places = (await Promise.all(dropped.map(headOf))).map((head, at) => {
    const isBenchmark = /^.*\b(question|choices|options)\b/i.test(head) && !/\b(score|doc_id)\b/i.test(head);
    const byName = isOwn(dropped[at]!) ? undefined : placeBy(NAMES, baseName(dropped[at]!.path));
    return placeBy(SIGNS, head) ?? (isBenchmark && has('benchmark') ? 'benchmark' : (byName ?? MAIN));
  });
  const rivals = dropped.filter((_, at) => places[at] === MAIN);
  const inspect = inspector(form);
  for (const file of has('train') ? rivals.filter((each) => isFile(each) && !isOwn(each)) : []) {
    const benchmark = rivals.find((other) => other !== file) ?? held[0];
    if (!benchmark) continue;
    const [own, other] = await Promise.all([inspect(file), inspect(benchmark)]);
    if (isTrainingSplit(own, other)) places[dropped.indexOf(file)] = 'train';
  }
  return places;
}
