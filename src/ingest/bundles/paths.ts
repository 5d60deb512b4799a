// What a folder's paths say of it. This file imports nothing, since the console picks files by it too.

export const DATA_EXTENSION = /\.(?:ya?ml|jsonl?)(?:\.gz)?$/i;
const LISTS_NODES = /\/(?:cluster-resources\/nodes\.|cluster-scoped-resources\/core\/nodes[./]|config\/node\/)/;
/** Such as `.git`. macOS keeps a file's attributes in `._name` beside it. */
const HIDDEN = /(?:^|\/)\.[^/.]/;

export const isDataFile = (path: string): boolean => DATA_EXTENSION.test(path);

export const isHidden = (path: string): boolean => HIDDEN.test(path);

/** Whether a collector wrote these files, which shows in where its nodes lie. Paths have forward slashes. */
export function isBundle(paths: readonly string[]): boolean {
  return paths.some((path) => LISTS_NODES.test(`/${path}`));
}
