// Runs in a worker thread, and holds that thread's snapshots.
import { LRUCache } from 'lru-cache';
import type { Warning } from '../../engine/contract/common.js';
import type { ClusterSettings } from '../../engine/contract/settings.js';
import { type Cluster, rehearseFits } from '../../engine/index.js';
import type { Host, SnapshotFacts } from '../../engine/inputs.js';
import type { IngestLimits, ManifestOptions } from '../../ingest/index.js';
import { createHost } from '../../runtime/host.js';
import { loadCluster } from '../../runtime/load-cluster.js';
import type { Task, TaskContext } from '../platform/workers/task.js';

/** Even the smallest cluster counts as this much, which bounds their number. */
const MIN_ENTRY_BYTES = 2 ** 20;

export interface SnapshotSource {
  readonly facts: SnapshotFacts;
  readonly settings: ClusterSettings;
  readonly salt: string;
  readonly format: number;
}

export interface SnapshotCall<Input> {
  readonly key: string;
  readonly salt: string;
  readonly limits: IngestLimits;
  readonly maxReplicas: number;
  /** When the work will be abandoned, in milliseconds since the epoch. */
  readonly deadline?: number;
  /** Shared memory, which is not zero once a search should end with what it has. */
  readonly stop?: Int32Array;
  readonly input: Input;
}

export interface SnapshotContext extends TaskContext {
  readonly cluster: Cluster;
  readonly host: Host;
  readonly manifestOptions: Omit<ManifestOptions, 'path'>;
}

/** It gives null if the thread does not hold the snapshot. */
export type SnapshotTask<Input, Output> = Task<SnapshotCall<Input>, { output: Output } | null>;

let clusters: LRUCache<string, Cluster> | undefined;

interface Load {
  readonly key: string;
  readonly source: SnapshotSource;
  readonly chunks: readonly Uint8Array[];
  readonly cacheBytes: number;
}

/** Returns all that the thread holds afterwards. */
export const loadSnapshot: Task<Load, { keys: string[]; bytes: number }> = {
  module: import.meta.url,
  name: 'loadSnapshot',
  run({ key, source: { facts, settings, format }, chunks, cacheBytes }) {
    const cluster = loadCluster({ facts, chunks, format }, settings);
    // A cluster that is larger than the whole cache has it to itself.
    const size = Math.min(Math.max(Math.ceil(cluster.estimatedBytes), MIN_ENTRY_BYTES), cacheBytes);
    clusters ??= new LRUCache({ maxSize: cacheBytes });
    clusters.set(key, cluster, { size });
    return { keys: [...clusters.keys()], bytes: clusters.calculatedSize };
  },
};

/** Defines work on a loaded snapshot, for `SnapshotRunner`. `module` must export it as `name`. */
export function snapshotTask<Input, Output>(
  module: string,
  name: string,
  work: (input: Input, context: SnapshotContext) => Output | Promise<Output>,
): SnapshotTask<Input, Output> {
  return {
    module,
    name,
    async run({ key, salt, limits, maxReplicas, deadline, stop, input }, context) {
      const cluster = clusters?.get(key);
      if (!cluster) return null;
      const manifestOptions = { salt, limits, workloadKinds: cluster.settings.workloadKinds };
      const { checkpoint, progress } = context;
      const host = createHost({ ...manifestOptions, maxReplicas, checkpoint, progress, deadline, stop });
      return { output: await work(input, { ...context, cluster, host, manifestOptions }) };
    },
  };
}

export const rehearsal = snapshotTask<number, null>(import.meta.url, 'rehearsal', (rounds, { cluster, host }) => {
  rehearseFits(cluster, rounds, host);
  return null;
});

export const snapshotWarnings = snapshotTask<null, readonly Warning[]>(
  import.meta.url,
  'snapshotWarnings',
  (_, { cluster }) => cluster.warnings,
);
