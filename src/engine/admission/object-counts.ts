import { type Kind, KINDS, type KubeObject } from '../kubernetes/index.js';
import type { Cluster } from '../model/cluster.js';
import type { StoredKind } from '../model/object-store.js';
import type { Amounts } from '../model/requests.js';
import type { Workload } from '../model/workload.js';

export const ONE = 1000n;

/** Those that a quota may also name without `count/`. */
const SHORT_NAMES = new Set(['configmaps', 'replicationcontrollers', 'resourcequotas', 'secrets', 'services']);

/** Pods and claims have their own rules. */
const COUNTED_KINDS: readonly StoredKind[] = [
  'HorizontalPodAutoscaler',
  'LimitRange',
  'PodDisruptionBudget',
  'ResourceClaimTemplate',
  'ResourceQuota',
  'Service',
];

/** Such as `replicasets.apps`. */
export function resourceOf(kind: Kind): string {
  const { group, plural } = KINDS[kind];
  return group === '' ? plural : `${plural}.${group}`;
}

export function countUsageOf(resource: string): Amounts {
  const usage: Amounts = new Map([[`count/${resource}`, ONE]]);
  return SHORT_NAMES.has(resource) ? usage.set(resource, ONE) : usage;
}

/** Mirrors registry.go and services.go in pkg/quota/v1/evaluator/core. */
export function objectUsage(object: KubeObject): Amounts {
  if (object.kind === 'Pod' || object.kind === 'PersistentVolumeClaim') return new Map();
  const usage = countUsageOf(resourceOf(object.kind));
  if (object.kind !== 'Service') return usage;
  const { type, ports = [] } = object.spec ?? {};
  if (type !== 'NodePort' && type !== 'LoadBalancer') return usage;
  usage.set('services.nodeports', ONE * BigInt(ports.length));
  return type === 'LoadBalancer' ? usage.set('services.loadbalancers', ONE) : usage;
}

/** The workload's own object, and its ReplicaSets or Jobs. */
export function workloadUsages({ object, controllers }: Workload): Amounts[] {
  const parts = controllers.filter((it) => it.exists && (object === null || it.object !== object));
  return [
    ...(object ? [objectUsage(object)] : []),
    ...parts.flatMap(({ type: { listedAs } }) =>
      listedAs && listedAs !== 'Pod' ? countUsageOf(resourceOf(listedAs)) : [],
    ),
  ];
}

export function objectUsagesIn({ objects, workloads }: Cluster, namespace: string): Amounts[] {
  return [
    ...COUNTED_KINDS.flatMap((kind) => objects.list(kind, namespace).map(objectUsage)),
    ...workloads.inNamespace(namespace).flatMap(workloadUsages),
  ];
}
