import { baseName, sha256 } from '@floor/core';
import { type Control, type Dropped, droppedIn, MAIN, type Values } from '../forms/form.js';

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
  const text =
    (await certificate?.files
      .find(({ name }) => isFile(certificate) || name.endsWith('/certificate.json'))
      ?.text()) ?? '';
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

/** The control that each file of a drop belongs in, where it was not aimed at one for a side file. */
export async function sortDrop(
  controls: readonly Control[],
  values: Values,
  dropped: readonly Dropped[],
): Promise<string[]> {
  const has = (key: string): boolean => controls.some((control) => control.key === key);
  if (has('kept')) return placesToVerify(dropped, values);
  const placeBy = (rules: typeof SIGNS, text: string): string | undefined =>
    rules.flatMap(([sign, keys]) => (sign.test(text) ? keys : [])).find(has);
  // A file that is alone on the page is the job's own, whatever it is called.
  const hasCompany = dropped.length > 1 || droppedIn(values[MAIN]).some(({ isExample }) => !isExample);
  return Promise.all(
    dropped.map(async (each) => {
      const head = await headOf(each);
      const isCorrection = droppedIn(values[MAIN]).some(({ path }) => path === each.path);
      const isBenchmark =
        has('benchmark') &&
        /\b(question|choices|options)\b/i.test(head.split('\n')[0]!) &&
        !/\b(score|doc_id)\b/i.test(head);
      return (
        placeBy(SIGNS, head) ??
        (isBenchmark ? 'benchmark' : undefined) ??
        (hasCompany && !isCorrection ? placeBy(NAMES, baseName(each.path)) : undefined) ??
        MAIN
      );
    }),
  );
}
