import type { WorkloadRef } from '../contract/common.js';
import type { SnapshotFacts } from '../inputs.js';
import { DIGEST_FIELDS } from '../kubernetes/index.js';
import { kindOf } from '../model/workload-kinds/index.js';
import { isReady, wantedBy } from './facts.js';
import type { Cluster } from '../model/cluster.js';
import type { ClusterNode } from '../model/node.js';
import { templateOf, type Workload } from '../model/workload.js';
import { Usage } from './usage.js';

/** Values by their path. */
export type Fields = Record<string, string>;

export interface WorkloadOutline {
  readonly ref: WorkloadRef;
  /** Null where only its pods show that it exists. */
  readonly fields: Fields | null;
}

/** What a diff compares. It is plain data, so that two snapshots need never be in memory together. */
export interface Outline {
  readonly facts: SnapshotFacts;
  readonly nodes: readonly { readonly name: string; readonly fields: Fields }[];
  readonly workloads: readonly WorkloadOutline[];
}

/** A list's items go by name where each has its own, so that adding a container does not move the others. */
function keysOf(items: readonly unknown[]): unknown[] {
  const names = items.map((item) => (item as { name?: unknown } | null)?.name);
  const areNamed = names.every((name) => typeof name === 'string') && new Set(names).size === names.length;
  return areNamed ? names : [...items.keys()];
}

function flatten(value: unknown, path = '', fields: Fields = {}): Fields {
  if (Array.isArray(value)) {
    keysOf(value).forEach((key, index) => flatten(value[index], `${path}[${String(key)}]`, fields));
  } else if (typeof value === 'object' && value !== null) {
    const entries = Object.entries(value);
    // An empty object can be the whole of a setting, as in `emptyDir: {}`.
    if (entries.length === 0 && path.endsWith('.emptyDir')) fields[path] = '{}';
    for (const [key, item] of entries) {
      // Each snapshot has its own salt, so digests always differ. The revision shows such a change.
      if (DIGEST_FIELDS.has(key)) continue;
      flatten(item, /[./]/.test(key) ? `${path}[${key}]` : `${path}${path && '.'}${key}`, fields);
    }
  } else if (value !== undefined && value !== null) {
    fields[path] = typeof value === 'string' ? value : JSON.stringify(value);
  }
  return fields;
}

function nodeFields(cluster: Cluster, node: ClusterNode): Fields {
  const { amounts } = Usage.ofNodes(cluster, [node]);
  return flatten({
    uid: node.object.metadata.uid,
    ready: isReady(node),
    cordoned: node.cordoned,
    kubeletVersion: node.object.status?.nodeInfo?.kubeletVersion,
    labels: node.labels,
    taints: Object.fromEntries(node.taints.map(({ key, value, effect }) => [`${key}:${effect}`, value ?? ''])),
    allocatable: Object.fromEntries(amounts.map(({ resource, allocatable }) => [resource, allocatable || null])),
  });
}

function revisionOf({ type, object, current }: Workload): string | undefined {
  if (type.hasReplicaSets) return current?.name;
  return object ? kindOf(object).revisionOf?.(object) : undefined;
}

function workloadFields(workload: Workload): Fields | null {
  const { object } = workload;
  if (object === null) return null;
  const { uid, labels } = object.metadata;
  return flatten({
    uid,
    labels,
    replicas: wantedBy(workload),
    revision: revisionOf(workload),
    template: templateOf(object),
  });
}

export function outlineOf(cluster: Cluster): Outline {
  return {
    facts: cluster.facts,
    nodes: cluster.nodes.all.map((node) => ({ name: node.name, fields: nodeFields(cluster, node) })),
    workloads: cluster.workloads.all.map((workload) => ({ ref: workload.ref, fields: workloadFields(workload) })),
  };
}
