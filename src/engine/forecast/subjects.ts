import { autoscalerIn } from '../autoscalers/index.js';
import { countOf, groupBy } from '../base/collections.js';
import type { ForecastRequest } from '../contract/forecast.js';
import type { Cluster } from '../model/cluster.js';
import type { ClusterNode } from '../model/node.js';
import { detectProvider } from '../providers/index.js';
import { byGroup, countedNodes, groupOf } from '../views/totals.js';
import { POD_IPS, rounded, unitOf, Usage } from '../views/usage.js';
import type { History, RequestHistory, WatchHistory } from './history.js';
import type { Subject } from './outlook.js';
import { atPresentSize, headroomPerNode, type SizedPoint } from './resizing.js';

const DAY_SECONDS = 86_400;

interface Group extends Pick<RequestHistory, 'scope' | 'name'> {
  readonly nodes: readonly ClusterNode[];
}

const pointsOf = (days: RequestHistory['days']): SizedPoint[] =>
  days.map(([day, value, nodes]) => ({ day, value, nodes }));

/** All that can run out. Limits are those of the cluster as it is now, and demand comes from the history. */
export function subjectsOf(cluster: Cluster, history: History, request: ForecastRequest): Subject[] {
  const nodes = countedNodes(cluster);
  const pools = [...groupBy(nodes, (node) => groupOf(cluster, node, { by: 'POOL' }))]
    .map(([group, members]) => ({ group, members }))
    .sort(byGroup);
  const groups: Group[] = [
    { scope: 'CLUSTER', name: cluster.facts.cluster, nodes },
    ...pools.map(({ group, members }): Group => ({ scope: 'POOL', name: group, nodes: members })),
  ];
  const pasts = groupBy(history.requests, ({ scope, name }) => JSON.stringify([scope, name]));
  return [
    ...groups.flatMap((it) => resourcesOf(cluster, it, pasts.get(JSON.stringify([it.scope, it.name])) ?? [], request)),
    ...addressRangesOf(cluster, nodes.length, history.nodes),
    ...history.watches.map(watchOf),
  ];
}

function resourcesOf(
  cluster: Cluster,
  group: Group,
  past: readonly RequestHistory[],
  request: ForecastRequest,
): Subject[] {
  const { scope, name, nodes } = group;
  const overheads = overheadsOn(nodes);
  const pool = scope === 'POOL' ? name : null;
  const { maxNodes = Infinity, provisionSeconds = 0 } =
    cluster.settings.nodePools?.find((it) => it.name === pool) ?? {};
  const autoscaler = pool === null ? null : autoscalerIn(cluster);
  const mostNodes = Math.min(maxNodes, autoscaler?.mostNodesLike(nodes) ?? Infinity);
  const leadDays = request.leadDays ?? Math.round(provisionSeconds / DAY_SECONDS);
  const offered = Usage.ofNodes(cluster, nodes).amounts.filter(({ allocatable }) => allocatable > 0);

  return offered.flatMap(({ resource, allocatable, requested }): Subject[] => {
    const points = pointsOf(past.find((it) => it.resource === resource)?.days ?? []);
    const overhead = overheads.get(resource) ?? 0;
    const limit = request.fullAt * allocatable;
    const subject: Subject = {
      scope,
      name,
      workload: null,
      resource,
      unit: unitOf(resource),
      used: requested,
      limit: rounded(resource, limit),
      resizedBy: nodes.length - (points[0]?.nodes ?? nodes.length),
      demand: atPresentSize(points, nodes.length, overhead / nodes.length),
    };
    if (scope === 'CLUSTER') return [subject];
    const roomPerNode = (limit - overhead) / countOf(nodes, (node) => offers(cluster, node, resource));
    const present = { ...subject, order: { roomPerNode, leadDays } };
    if (mostNodes === Infinity) return [present];
    const atMaximum = rounded(resource, limit + Math.max(0, mostNodes - nodes.length) * Math.max(0, roomPerNode));
    return [present, { ...subject, scope: 'POOL_MAXIMUM', limit: atMaximum }];
  });
}

/** What DaemonSet and static pods request. It comes and goes with nodes, and is no growth in demand. */
function overheadsOn(nodes: readonly ClusterNode[]): Map<string, number> {
  const usage = new Usage();
  for (const { pods } of nodes) for (const pod of pods) if (pod.belongsToNode) usage.addPod(pod);
  return new Map(usage.amounts.map(({ resource, requested }) => [resource, requested]));
}

function offers({ nodes }: Cluster, node: ClusterNode, resource: string): boolean {
  return (resource === POD_IPS ? (node.podIps ?? 0) : nodes.resources.get(resource).allocatable.at(node)) > 0;
}

/** Each node takes a part of the ranges, so here the number of nodes is the demand. */
function addressRangesOf(cluster: Cluster, nodes: number, past: History['nodes']): Subject[] {
  const left = detectProvider(cluster.snapshotNodes, cluster)?.rules.additionalNodes();
  if (!left) return [];
  return [
    {
      scope: 'ADDRESS_RANGE',
      name: cluster.facts.cluster,
      workload: null,
      resource: 'nodes',
      unit: 'INTEGER',
      used: nodes,
      limit: nodes + left.value,
      resizedBy: nodes - (past[0]?.[1] ?? nodes),
      demand: past.map(([day, value]) => ({ day, value })),
    },
  ];
}

/** Whatever takes headroom away is demand, counted in replicas of the watched workload. */
function watchOf({ name, workload, currentReplicas, additionalReplicas, nodes, days }: WatchHistory): Subject {
  const headroom = pointsOf(days);
  const limit = currentReplicas + additionalReplicas;
  const steady = atPresentSize(headroom, nodes, headroomPerNode(headroom));
  return {
    scope: 'WATCH',
    name,
    workload,
    resource: 'replicas',
    unit: 'INTEGER',
    used: currentReplicas,
    limit,
    resizedBy: nodes - (headroom[0]?.nodes ?? nodes),
    demand: steady.map(({ day, value }) => ({ day, value: limit - value })),
  };
}
