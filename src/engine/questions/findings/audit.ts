import type { Change } from '../../contract/changes.js';
import type { Finding, FindingCode } from '../../contract/findings.js';
import type { ClusterNode } from '../../model/node.js';
import { byPodId, type Pod } from '../../model/pod.js';
import { describeWorkload, type Workload } from '../../model/workload.js';
import type { Session } from '../../simulation/session.js';

export interface Remedy {
  readonly description: string;
  readonly changes: readonly Change[];
}

/** A finding whose remedies have not been tried yet. */
export interface Observation extends Omit<Finding, 'fix'> {
  readonly code: FindingCode;
  readonly mending?: {
    /** The likeliest first. */
    readonly remedies: readonly Remedy[];
    /** Asked once a remedy has been applied. */
    isMended(session: Session): boolean;
  };
}

export interface Scope {
  readonly namespace: string | undefined;
  /** Those in the namespace, in order. */
  readonly workloads: readonly Workload[];
}

/** Looks for one kind of risk, and leaves the cluster as it is. */
export type Audit = (session: Session, scope: Scope) => Observation[];

type Subject = Pick<Finding, 'subject' | 'namespace' | 'workload' | 'node'>;

export function aboutWorkload({ ref }: Workload, node: ClusterNode | null = null): Subject {
  return { subject: describeWorkload(ref), namespace: ref.namespace, workload: ref, node: node?.name ?? null };
}

export function aboutNode({ name }: ClusterNode): Subject {
  return { subject: `Node ${name}`, namespace: null, workload: null, node: name };
}

export type PlacedPod = Pod & { readonly node: ClusterNode };

/** The replicas that a scheduler has placed, and would have to place again. */
export function placedPods({ pods }: Workload): PlacedPod[] {
  const isPlaced = (pod: Pod): pod is PlacedPod => pod.active && pod.node !== null && !pod.belongsToNode;
  return pods.filter(isPlaced).sort(byPodId);
}

export function addNodeLike({ name }: ClusterNode): Remedy {
  return { description: `Add a node like ${name}`, changes: [{ addNodes: { count: 1, like: name } }] };
}
