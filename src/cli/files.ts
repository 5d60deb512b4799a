import { randomUUID } from 'node:crypto';
import { createReadStream } from 'node:fs';
import { lstat, readdir, rename, rm, stat, writeFile } from 'node:fs/promises';
import { join, resolve, sep } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { InputError } from '../engine/base/input-error.js';
import {
  bundleFileAt,
  decodeText,
  DEFAULT_LIMITS,
  isBundle,
  isDataFile,
  readManifest,
  type DumpFile,
} from '../ingest/index.js';
import { ManifestDocuments } from '../ingest/syntax/manifest-documents.js';
import { isFields, type Fields } from '../ingest/values.js';
import { CliError, type Session } from './session.js';

export const STDIO = '-';
const isManifestFile = (name: string): boolean => /\.(?:ya?ml|json)$/i.test(name);

/** The manifests that `-f` names, as one text. */
export async function readManifests(paths: readonly string[], isRecursive: boolean, session: Session): Promise<string> {
  const files: string[] = [];
  for (const path of paths) files.push(...((await filesIn(path, isManifestFile, isRecursive)) ?? [path]));
  const texts: string[] = [];
  for (const file of files) {
    const text = await readText(file, session);
    if (files.length > 1) checkAlone(text, file);
    texts.push(text);
    session.manifests.push({ path: file, text });
  }
  return texts.join('\n---\n');
}

/** Once files are joined, an error can no longer name its own. Limits are left to whoever answers. */
function checkAlone(text: string, path: string): void {
  try {
    readManifest(text, { salt: '', path });
  } catch (error) {
    if (!(error instanceof InputError && /^EMPTY_|_TOO_/.test(error.code))) throw error;
  }
}

/** The files that `--from` names. A folder is searched to any depth. */
export async function* dumpFiles(paths: readonly string[], session: Session): AsyncGenerator<DumpFile> {
  for (const path of paths) {
    const found = await filesIn(path, isDataFile, true);
    const isCollected = isBundle(found?.map(withSlashes) ?? []);
    for (const file of found ?? [path]) {
      const inBundle = isCollected ? bundleFileAt(withSlashes(file)) : undefined;
      if (isCollected && inBundle === undefined) continue;
      const name = file === STDIO ? 'standard input' : file;
      session.progress(`Reading ${name}…`);
      yield { name, content: open(file, session), mayBeUnrelated: found !== undefined, inBundle };
    }
  }
}

function withSlashes(file: string): string {
  return resolve(file).replaceAll(sep, '/');
}

/** A mapping from a file in YAML or JSON, or from the argument itself if that starts with a brace. */
export async function readFields(argument: string, flag: string, session: Session): Promise<Fields> {
  const text = argument.trimStart().startsWith('{') ? argument : await readText(argument, session);
  const [first, second] = new ManifestDocuments(text, flag, DEFAULT_LIMITS);
  if (!isFields(first?.value) || second !== undefined) throw new CliError(`${flag} takes one mapping, in YAML or JSON`);
  return first.value;
}

/** Leaves an earlier file whole until the new one is. A pipe or a device is written to as it is. */
export async function replaceFile(file: string, content: Uint8Array | AsyncIterable<string>): Promise<void> {
  const existing = await lstat(file).catch(() => undefined);
  if (existing?.isFile() === false) return writeFile(file, content);
  const draft = `${file}.${randomUUID()}`;
  try {
    await writeFile(draft, content, { mode: 0o600 });
    await rename(draft, file);
  } finally {
    await rm(draft, { force: true });
  }
}

async function readText(file: string, session: Session): Promise<string> {
  return decodeText(await buffer(open(file, session)));
}

function open(file: string, session: Session): AsyncIterable<Uint8Array> {
  return file === STDIO ? session.takeStdin() : createReadStream(file, { highWaterMark: 1 << 20 });
}

/** A folder's files, by name and without the hidden ones; undefined if `path` is no folder. */
async function filesIn(
  path: string,
  isWanted: (name: string) => boolean,
  recursive: boolean,
): Promise<string[] | undefined> {
  if (path === STDIO) return undefined;
  const stats = await stat(path).catch(() => undefined);
  if (stats === undefined) throw new CliError(`Found no file or folder at ${path}`);
  if (!stats.isDirectory()) return undefined;
  const files: string[] = [];
  for (const name of (await readdir(path, { recursive })).sort()) {
    const isHidden = name.split(sep).some((part) => part.startsWith('.'));
    if (isWanted(name) && !isHidden && (await stat(join(path, name))).isFile()) files.push(join(path, name));
  }
  if (files.length === 0)
    throw new CliError(`${path} has no YAML or JSON files${recursive ? '' : '; -R looks deeper'}`);
  return files;
}
