import { isBundle, isDataFile, isHidden } from '../../../../src/ingest/bundles/paths.js';

export interface PickedFile {
  file: File;
  /** Has a slash if it was found in a folder. */
  path: string;
}

const isInFolder = ({ path }: PickedFile): boolean => path.includes('/');

export const fromInput = (files: FileList | null): PickedFile[] =>
  [...(files ?? [])].map((file) => ({ file, path: file.webkitRelativePath || file.name }));

async function filesUnder(entry: FileSystemEntry): Promise<PickedFile[]> {
  if (entry.isFile) {
    const file = await new Promise<File>((...settle) => (entry as FileSystemFileEntry).file(...settle));
    return [{ file, path: entry.fullPath.slice(1) }];
  }
  const reader = (entry as FileSystemDirectoryEntry).createReader();
  const found: PickedFile[][] = [];
  // A folder is listed in batches, the last of which is empty.
  for (;;) {
    const batch = await new Promise<FileSystemEntry[]>((...settle) => reader.readEntries(...settle));
    if (batch.length === 0) return found.flat();
    found.push(...(await Promise.all(batch.map(filesUnder))));
  }
}

/** Call it within the event, after which the browser withdraws the files. */
export async function fromDrop({ items }: DataTransfer): Promise<PickedFile[]> {
  const found = [...items].map(async (item) => {
    const [entry, file] = [item.webkitGetAsEntry(), item.getAsFile()];
    if (entry?.isDirectory) return filesUnder(entry);
    return file ? [{ file, path: file.name }] : [];
  });
  return (await Promise.all(found)).flat();
}

/** Without a folder's logs and hidden files. They are sorted, since the first of two copies of an object counts. */
export function dumpFilesAmong(picked: readonly PickedFile[]): PickedFile[] {
  return picked
    .filter((each) => !isInFolder(each) || (isDataFile(each.path) && !isHidden(each.path)))
    .sort((a, b) => (a.path < b.path ? -1 : 1));
}

/** Each field's name tells the server how far to trust that its file is part of the dump. */
export function formOf(files: readonly PickedFile[]): FormData {
  const found = isBundle(files.map(({ path }) => path)) ? 'bundle' : 'folder';
  const form = new FormData();
  for (const each of files) form.append(isInFolder(each) ? found : 'file', each.file, each.path);
  return form;
}
