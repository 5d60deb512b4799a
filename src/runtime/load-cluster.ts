import type { ClusterSettings } from '../engine/contract/settings.js';
import { type Cluster, ClusterBuilder } from '../engine/index.js';
import type { SnapshotFacts } from '../engine/inputs.js';
import { decodeChunk } from '../ingest/index.js';
import type { ReducedDump } from './reduced-dump.js';
import { shippedTables } from './type-tables.js';

export interface StoredSnapshot {
  readonly facts: SnapshotFacts;
  readonly chunks: readonly Uint8Array[];
  /** The chunks' format; today's by default. */
  readonly format?: number;
}

export function loadCluster({ facts, chunks, format }: StoredSnapshot, settings: ClusterSettings): Cluster {
  const builder = new ClusterBuilder(facts, settings, shippedTables);
  for (const chunk of chunks) for (const object of decodeChunk(chunk, format)) builder.add(object);
  return builder.build();
}

/** The cluster of a dump that no server has stored. */
export function loadDump(
  name: string,
  dump: ReducedDump,
  settings: ClusterSettings = {},
  askedVersion?: string,
): Cluster {
  const { chunks, takenAt, kinds, kubernetesVersion } = dump;
  return loadCluster(
    { facts: { id: 'local', cluster: name, takenAt, kinds, kubernetesVersion, askedVersion }, chunks },
    settings,
  );
}
