import type { Warning } from '../engine/contract/common.js';
import { InputError } from '../engine/input-error.js';
import type { Kind, KubeObject } from '../engine/kubernetes/index.js';
import { ChunkWriter } from './chunks/chunk-writer.js';
import { DumpCollector, type ObjectOutput } from './dump-collector.js';
import { DEFAULT_LIMITS, type IngestLimits } from './limits.js';
import { splitDump } from './syntax/split-dump.js';
import { decodePieces } from './text/decode.js';
import { TextWindow } from './text/text-window.js';
import { unpack } from './text/unpack.js';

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
  readonly counts: Partial<Record<Kind, number>>;
  readonly warnings: Warning[];
  /** The dump's size, unpacked. */
  readonly bytes: number;
}

/**
 * Reads a dump as a stream. A fault can show at its very end, so nothing that was handed out may be kept unless this
 * returns.
 */
export async function readDump(source: AsyncIterable<Uint8Array>, options: DumpOptions = {}): Promise<DumpSummary> {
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
  async function* paced(): AsyncGenerator<Uint8Array> {
    for await (const piece of unpack(source, limits.maxDumpBytes)) {
      bytes += piece.length;
      yield piece;
      await output.drain();
    }
  }

  const pieces = decodePieces(paced());
  const window = new TextWindow(pieces);
  const collector = new DumpCollector(output, limits, () => window.place());
  try {
    await splitDump(window, collector, limits);
  } finally {
    await pieces.return();
  }

  const { inventory, header, kubectlErrorPlace } = collector;
  if ((inventory.counts.Node ?? 0) === 0) throw noNodes(bytes, kubectlErrorPlace);
  await writer?.end();
  for (const kind of options.kinds ?? []) inventory.markListed(kind);
  return {
    salt: collector.salt,
    kinds: inventory.kinds,
    kubernetesVersion: options.kubernetesVersion ?? header?.kubernetesVersion ?? inventory.newestKubeletVersion,
    takenAt: options.takenAt ?? header?.takenAt ?? null,
    counts: inventory.counts,
    warnings: [...(kubectlErrorPlace === null ? [] : [kubectlFailed(kubectlErrorPlace)]), ...inventory.warnings],
    bytes,
  };
}

function noNodes(bytes: number, kubectlErrorPlace: string | null): InputError {
  if (bytes === 0) return InputError.at('EMPTY_DUMP', '', 'The dump is empty. Did the command that wrote it fail?');
  if (kubectlErrorPlace !== null) {
    return InputError.at('NO_NODES', kubectlErrorPlace, 'kubectl reported an error here, and the dump has no nodes');
  }
  return InputError.at('NO_NODES', '', 'The dump has no nodes. List them too: kubectl get nodes,pods,… -A -o json');
}

function kubectlFailed(place: string): Warning {
  const message = `kubectl reported an error at ${place} of the dump, so objects may be missing.`;
  return { code: 'KUBECTL_ERROR', severity: 'WARNING', subject: null, message };
}
