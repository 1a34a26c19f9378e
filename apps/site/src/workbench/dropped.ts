import { groupBy } from '@floor/core';
import { asDropped, type Dropped, type Form, type Values } from '../forms/form.js';

const named = (file: File, path: string): File => new File([file], path, { lastModified: file.lastModified });

async function filesBelow(entry: FileSystemEntry): Promise<File[]> {
  if (entry.name.startsWith('.')) return [];
  if (entry.isFile) {
    const file = await new Promise<File>((...settle) => (entry as FileSystemFileEntry).file(...settle));
    return [named(file, entry.fullPath.slice(1))];
  }
  const reader = (entry as FileSystemDirectoryEntry).createReader();
  const files: File[] = [];
  // A folder comes in batches, and an empty one is the last.
  for (;;) {
    const batch = await new Promise<FileSystemEntry[]>((...settle) => reader.readEntries(...settle));
    if (batch.length === 0) return files;
    files.push(...(await Promise.all(batch.map(filesBelow))).flat());
  }
}

/** The files and folders of a drag from the desktop. */
export function fromDrag({ items }: DataTransfer): Promise<Dropped[]> {
  const dropped = [...items].flatMap((item): Promise<Dropped>[] => {
    const [entry, file] = [item.webkitGetAsEntry(), item.getAsFile()];
    if (entry?.isDirectory) return [filesBelow(entry).then((files) => ({ path: entry.name, files }))];
    return file ? [Promise.resolve({ path: file.name, files: [file] })] : [];
  });
  return Promise.all(dropped);
}

/** The files, or the folder, of a file dialog. */
export function fromDialog(list: FileList | null): Dropped[] {
  const files = Array.from(list ?? [], (file) => named(file, file.webkitRelativePath || file.name));
  return [...groupBy(files, ({ name }) => name.split('/')[0]!)].map(([path, files]) => ({ path, files }));
}

/** One of the site's own files. It keeps its path, so that a command works from the repository's root. */
export async function fromSite(path: string): Promise<Dropped> {
  const response = await fetch(path);
  if (!response.ok) throw new Error(`${path}: ${response.status}`);
  return asDropped(path, await response.blob());
}

/** The form for a job's example. */
export async function loadExample({ example }: Form): Promise<Values> {
  const load = async (path: string): Promise<Dropped> => ({ ...(await fromSite(path)), isExample: true });
  const files = Object.entries(example?.files ?? {}).map(
    async ([key, paths]) => [key, await Promise.all(paths.map(load))] as const,
  );
  return { ...example?.values, ...Object.fromEntries(await Promise.all(files)) };
}
