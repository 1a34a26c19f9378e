import type { Job, Values } from '../jobs/job.js';

async function fetchFile(path: string): Promise<File> {
  const response = await fetch(path);
  if (!response.ok) throw new Error(`${path}: ${response.status}`);
  return new File([await response.blob()], path);
}

/** The form for a job's example. Files keep their paths, so that the command works from the repository's root. */
export async function loadExample({ example }: Job): Promise<Values> {
  const files = await Promise.all(
    Object.entries(example.files).map(async ([key, path]): Promise<[string, File[]]> => [
      key,
      [await fetchFile(path)],
    ]),
  );
  return { ...example.values, ...Object.fromEntries(files) };
}
