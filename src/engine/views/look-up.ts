import type { WorkloadRef } from '../contract/common.js';
import type { NodeFilter, NodeView, PodFilter, PodView, WorkloadFilter, WorkloadView } from '../contract/inventory.js';
import type { Labels } from '../kubernetes/index.js';
import type { Cluster } from '../model/cluster.js';
import { derived } from '../model/derived.js';
import { compareText } from '../base/collections.js';
import type { ClusterNode } from '../model/node.js';
import { byPodId, type Pod } from '../model/pod.js';
import { matchesSelector, parseSelector } from '../kubernetes/selectors.js';
import { byWorkload, type Workload } from '../model/workload.js';
import { NODE_VIEWER, POD_VIEWER, type Viewer, WORKLOAD_VIEWER } from './inventory.js';

export interface Views {
  nodes: NodeView;
  pods: PodView;
  workloads: WorkloadView;
}
export type Collection = keyof Views;

export interface Filters {
  nodes: NodeFilter & { name?: string };
  pods: PodFilter & { name?: string; workload?: WorkloadRef };
  workloads: WorkloadFilter & { name?: string; group?: string };
}

export interface Lookup<Name extends Collection = Collection> {
  readonly collection: Name;
  readonly filter: Filters[Name];
  /** The fields to work out; all by default. Those that identify an item always come. */
  readonly fields?: readonly string[];
  /** Starts after the item with this sort key, which need not exist. */
  readonly after?: readonly string[];
  readonly limit?: number;
}

export interface Found<View> {
  readonly rows: readonly { readonly key: string[]; readonly view: View }[];
  /** All that pass the filter, whatever `after` and `limit` say. */
  readonly totalCount: number;
}

interface Named {
  name: string;
  labels: Labels;
}

interface Source<Item, View extends Named, Filter> {
  readonly viewer: Viewer<Item, View>;
  /** The fields that order the items and tell them apart. */
  readonly key: readonly (keyof View)[];
  /** All that may pass the filter, in order. */
  candidates(cluster: Cluster, filter: Filter): readonly Item[];
  /** The values that the filter wants of single fields; undefined for any. */
  wanted(filter: Filter): Partial<View>;
}

/** Lookups see a cluster only between questions, when it is as it was loaded. */
const sortedPods = derived(({ workloads }: Cluster) => workloads.all.flatMap(({ pods }) => pods).sort(byPodId));
const sortedWorkloads = derived((cluster: Cluster) => cluster.workloads.all.sort((a, b) => byWorkload(a.ref, b.ref)));

const optional = <Item>(item: Item | undefined): Item[] => (item === undefined ? [] : [item]);

const NODES: Source<ClusterNode, NodeView, Filters['nodes']> = {
  viewer: NODE_VIEWER,
  key: ['name'],
  candidates: ({ nodes }, { name }) => (name === undefined ? nodes.all : optional(nodes.find(name))),
  wanted: ({ pool, zone, ready, cordoned }) => ({ pool, zone, ready, cordoned }),
};

const PODS: Source<Pod, PodView, Filters['pods']> = {
  viewer: POD_VIEWER,
  key: ['namespace', 'name'],
  candidates(cluster, { workload, node: nodeName }) {
    if (workload) return cluster.workloads.find(workload)?.pods.sort(byPodId) ?? [];
    const node = nodeName === undefined ? undefined : cluster.nodes.find(nodeName);
    if (node) return [...node.pods, ...node.finishedPods].sort(byPodId);
    return sortedPods(cluster);
  },
  wanted: ({ namespace, name, node, phase, ready }) => ({ namespace, name, nodeName: node, phase, ready }),
};

const WORKLOADS: Source<Workload, WorkloadView, Filters['workloads']> = {
  viewer: WORKLOAD_VIEWER,
  key: ['namespace', 'name', 'kind', 'group'],
  candidates(cluster, { group, kind, namespace, name }) {
    if (group !== undefined && kind !== undefined && namespace !== undefined && name !== undefined) {
      return optional(cluster.workloads.find({ group, kind, namespace, name }));
    }
    const all = sortedWorkloads(cluster);
    return kind === undefined ? all : all.filter(({ ref }) => ref.kind.toLowerCase() === kind.toLowerCase());
  },
  wanted: ({ group, namespace, name }) => ({ group, namespace, name }),
};

function compareKeys(a: readonly string[], b: readonly string[]): number {
  return a.reduce((order, part, index) => order || compareText(part, b[index] ?? ''), 0);
}

function finder<Item, View extends Named, Filter extends { selector?: string; search?: string }>(
  source: Source<Item, View, Filter>,
): (cluster: Cluster, lookup: Omit<Lookup, 'filter'> & { filter: Filter }) => Found<View> {
  const { viewer, key } = source;
  const allFields = Object.keys(viewer) as (keyof View & string)[];
  return (cluster, { filter, fields, after, limit = Infinity }) => {
    const { search } = filter;
    const selector = filter.selector === undefined ? null : parseSelector(filter.selector, 'selector');
    const wanted = source.wanted(filter);
    const compared = allFields.filter((field) => wanted[field] !== undefined);
    const items = source
      .candidates(cluster, filter)
      .filter(
        (item) =>
          compared.every((field) => viewer[field](item, cluster) === wanted[field]) &&
          (search === undefined || viewer.name(item, cluster).includes(search)) &&
          (selector === null || matchesSelector(selector, viewer.labels(item, cluster))),
      );

    const keyOf = (item: Item): string[] => key.map((field) => String(viewer[field](item, cluster)));
    const shown = allFields.filter((field) => key.includes(field) || (fields?.includes(field) ?? true));
    const start = after === undefined ? 0 : items.findIndex((item) => compareKeys(keyOf(item), after) > 0);
    const rows = (start < 0 ? [] : items.slice(start, start + limit)).map((item) => {
      const view = {} as View;
      for (const field of shown) view[field] = viewer[field](item, cluster);
      return { key: keyOf(item), view };
    });
    return { rows, totalCount: items.length };
  };
}

const FINDERS: { readonly [Name in Collection]: (cluster: Cluster, lookup: Lookup<Name>) => Found<Views[Name]> } = {
  nodes: finder(NODES),
  pods: finder(PODS),
  workloads: finder(WORKLOADS),
};

/** Finds a snapshot's nodes, pods or workloads. A view lacks the fields that were not asked for. */
export function lookUp<Name extends Collection>(cluster: Cluster, lookup: Lookup<Name>): Found<Views[Name]> {
  return FINDERS[lookup.collection](cluster, lookup);
}
