import { diffOf } from '../../engine/views/diff.js';
import { type Outline, outlineOf } from '../../engine/views/outline.js';
import { countedNodes, totalsOf } from '../../engine/views/totals.js';
import { type Amount, Usage } from '../../engine/views/usage.js';
import type { DiffAnswer } from '../../engine/contract/diff.js';
import { poolOf, zoneOf } from '../../engine/index.js';
import { snapshotTask } from '../snapshots/loaded-snapshots.task.js';

/** The dimensions whose totals outlive their snapshot. */
export const KEPT_DIMENSIONS = ['CLUSTER', 'POOL', 'ZONE', 'NAMESPACE'] as const;
/** Keeps each statement short, and its parameter near a megabyte. */
const ROWS_PER_BATCH = 1000;

export interface SnapshotTotals {
  readonly nodes: number;
  readonly nodeNames: readonly string[];
  readonly pendingPods: number;
  /** Each batch is a JSON array of rows, serialised here to spare the main thread. */
  readonly nodeBatches: readonly string[];
  readonly groupBatches: readonly string[];
}

function columnsOf(amounts: readonly Amount[]): object {
  return {
    resources: amounts.map(({ resource }) => resource),
    allocatable: amounts.map(({ allocatable }) => allocatable),
    requested: amounts.map(({ requested }) => requested),
  };
}

/** PostgreSQL's text holds neither NUL nor half a surrogate pair, and a pool's name in the settings may. */
function storable(json: string): string {
  return json.replace(/\\(?:(u0000|ud[89a-f]..)|.)/g, (escape, isRefused) => (isRefused ? '\uFFFD' : escape));
}

function batchesOf(rows: readonly object[]): string[] {
  return Array.from({ length: Math.ceil(rows.length / ROWS_PER_BATCH) }, (_, index) =>
    storable(JSON.stringify(rows.slice(index * ROWS_PER_BATCH, (index + 1) * ROWS_PER_BATCH))),
  );
}

export const snapshotTotals = snapshotTask<null, SnapshotTotals>(
  import.meta.url,
  'snapshotTotals',
  (_, { cluster }) => {
    const nodes = countedNodes(cluster);
    const nodeRows = nodes.map((node, position) => ({
      position,
      name: node.name,
      pool: poolOf(node.object, cluster.settings),
      zone: zoneOf(node.object),
      labels: node.labels,
      ...columnsOf(Usage.ofNodes(cluster, [node]).amounts),
    }));
    const groupRows = KEPT_DIMENSIONS.flatMap((dimension) =>
      totalsOf(cluster, nodes, { by: dimension }).map((totals, position) => ({
        dimension,
        position,
        name: totals.group,
        nodes: totals.nodes,
        ...columnsOf(totals.amounts),
      })),
    );
    return {
      nodes: nodes.length,
      nodeNames: nodes.map(({ name }) => name),
      pendingPods: cluster.pending.size,
      nodeBatches: batchesOf(nodeRows),
      groupBatches: batchesOf(groupRows),
    };
  },
);

/** As JSON, which the main thread passes on without opening it. */
export const snapshotOutline = snapshotTask<null, string>(import.meta.url, 'snapshotOutline', (_, { cluster }) =>
  JSON.stringify(outlineOf(cluster)),
);

export const diffFromOutline = snapshotTask<string, DiffAnswer>(
  import.meta.url,
  'diffFromOutline',
  (from, { cluster }) => diffOf(JSON.parse(from) as Outline, outlineOf(cluster)),
);
