import type { Warning } from '../engine/contract/common.js';
import { InputError } from '../engine/base/input-error.js';
import type { Kind, KubeObject } from '../engine/kubernetes/index.js';
import { filesInArchive } from './bundles/archive.js';
import { ChunkWriter } from './chunks/chunk-writer.js';
import { DumpCollector, type ObjectOutput } from './dump-collector.js';
import type { DumpFile } from './dump-file.js';
import { DEFAULT_LIMITS, sizeInWords, type IngestLimits } from './limits.js';
import { splitDump } from './syntax/split-dump.js';
import { decodePieces } from './text/decode.js';
import { TextWindow } from './text/text-window.js';
import { isArchive, prepend, unpack } from './text/unpack.js';

export interface DumpOptions {
  readonly limits?: Partial<IngestLimits>;
  /** Kinds that were listed, beside those that occur. */
  readonly kinds?: readonly Kind[];
  readonly kubernetesVersion?: string;
  readonly takenAt?: string;
  readonly onObject?: (object: KubeObject) => void;
  /** Takes the chunks to store, in order. Reading waits for it. */
  readonly onChunk?: (chunk: Uint8Array) => void | Promise<void>;
}

export interface DumpSummary {
  readonly salt: string;
  readonly kinds: Kind[];
  readonly kubernetesVersion: string | null;
  /** Null unless the options or an export gave it. */
  readonly takenAt: string | null;
  /** When a kubelet was last heard from, if the dump says. */
  readonly heartbeatAt?: string;
  readonly counts: Partial<Record<Kind, number>>;
  readonly warnings: Warning[];
  /** The dump's size, unpacked. */
  readonly bytes: number;
}

/**
 * Reads a dump as a stream. A fault can show at its very end, so nothing that was handed out may be kept unless this
 * returns.
 */
export function readDump(content: AsyncIterable<Uint8Array>, options: DumpOptions = {}): Promise<DumpSummary> {
  return readDumpFiles([{ name: '', content }], options);
}

/** Reads several files, each with its own encoding, as one dump. */
export async function readDumpFiles(
  files: AsyncIterable<DumpFile> | Iterable<DumpFile>,
  options: DumpOptions = {},
): Promise<DumpSummary> {
  const limits = { ...DEFAULT_LIMITS, ...options.limits };
  const writer = options.onChunk && new ChunkWriter(options.onChunk);
  const output: ObjectOutput = {
    add(object) {
      options.onObject?.(object);
      writer?.add(object);
    },
    drain: async () => writer?.drain(),
  };

  let bytes = 0;
  async function* paced(content: AsyncIterable<Uint8Array>): AsyncGenerator<Buffer, void> {
    for await (const piece of unpack(content)) {
      bytes += piece.length;
      if (bytes > limits.maxDumpBytes) throw dumpTooLarge(limits);
      yield piece;
      await output.drain();
    }
  }

  const collector = new DumpCollector(output, limits);
  const gaps: Warning[] = [];
  async function read(file: DumpFile): Promise<void> {
    if (file.inBundle?.isErrors) {
      if (file.inBundle.kind !== undefined) gaps.push(collectorFailed(file.inBundle.kind, file.name));
      return;
    }
    const pieces = paced(file.content);
    collector.startFile(file.inBundle);
    try {
      const { value: head } = await pieces.next();
      if (head === undefined) return;
      const whole = prepend(head, pieces);
      if (file.inBundle === undefined && isArchive(head)) {
        for await (const inner of filesInArchive(whole)) await read(inner);
      } else {
        const window = new TextWindow(decodePieces(whole));
        collector.place = () => window.place();
        await splitDump(window, collector, limits);
      }
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      if (collector.fileHasObjects || !isPassedOver(file, error)) throw inFile(file.name, error);
    } finally {
      await pieces.return();
    }
  }
  for await (const file of files) await read(file);

  const { census, header, kubectlErrorPlace, lastHeartbeat } = collector;
  const heartbeatAt = lastHeartbeat > 0 ? new Date(lastHeartbeat).toISOString() : header?.heartbeatAt;
  if ((census.counts.Node ?? 0) === 0) throw noNodes(bytes, collector);
  await writer?.end();
  for (const kind of options.kinds ?? []) census.markListed(kind);
  return {
    salt: collector.salt,
    kinds: census.kinds,
    kubernetesVersion: options.kubernetesVersion ?? header?.kubernetesVersion ?? census.newestKubeletVersion,
    takenAt: options.takenAt ?? header?.takenAt ?? null,
    ...(heartbeatAt !== undefined && { heartbeatAt }),
    counts: census.counts,
    warnings: [...(kubectlErrorPlace === null ? [] : [kubectlFailed(kubectlErrorPlace)]), ...gaps, ...census.warnings],
    bytes,
  };
}

/** Whether a fault leaves the dump whole, in a file that has given no object. */
function isPassedOver({ inBundle, mayBeUnrelated = false }: DumpFile, { code }: InputError): boolean {
  if (inBundle === undefined) return mayBeUnrelated && code === 'NOT_KUBERNETES';
  return inBundle.kind === undefined && code !== 'DUMP_TOO_LARGE' && code !== 'INVALID_ARCHIVE';
}

function inFile(name: string, error: InputError): InputError {
  if (name === '') return error;
  return new InputError(
    error.code,
    error.errors.map(({ path, message }) => ({ path: path === '' ? name : `${name}, ${path}`, message })),
  );
}

function dumpTooLarge({ maxDumpBytes }: IngestLimits): InputError {
  return InputError.at('DUMP_TOO_LARGE', '', `The dump is over the limit of ${sizeInWords(maxDumpBytes)}, unpacked`);
}

function noNodes(bytes: number, { kubectlErrorPlace, isManifest }: DumpCollector): InputError {
  if (bytes === 0) return InputError.at('EMPTY_DUMP', '', 'The dump is empty. Did the command that wrote it fail?');
  if (kubectlErrorPlace !== null) {
    return InputError.at('NO_NODES', kubectlErrorPlace, 'kubectl reported an error here, and the dump has no nodes');
  }
  if (isManifest) {
    const message =
      'This has no nodes, and looks like a manifest rather than a dump of a cluster. To try it on one, ask for a fit';
    return InputError.at('NO_NODES', '', message);
  }
  return InputError.at('NO_NODES', '', 'The dump has no nodes. List them too: kubectl get nodes,pods,… -A -o json');
}

function kubectlFailed(place: string): Warning {
  const message = `kubectl reported an error at ${place} of the dump, so objects may be missing.`;
  return { code: 'KUBECTL_ERROR', severity: 'WARNING', subject: null, message };
}

function collectorFailed(kind: Kind, file: string): Warning {
  const message = `The collector reported errors in ${file}, so objects of that kind may be missing.`;
  return { code: 'KIND_NOT_LISTED', severity: 'WARNING', subject: kind, message };
}
