import type { Severity } from '../../contract/common.js';
import type { PodDisruptionBudget } from '../../kubernetes/index.js';
import type { Cluster } from '../../model/cluster.js';
import type { Pod } from '../../model/pod.js';

/** A budget that its operator opens for a drain. Its status says nothing of that beforehand. */
export interface OperatorBudget {
  readonly operator: string;
  claims(budget: PodDisruptionBudget): boolean;
  /** What the operator waits for before it lets this pod leave a cordoned node; null if nothing. */
  waitsFor(cluster: Cluster, pod: Pod, budget: PodDisruptionBudget): string | null;
  /** Set where it lifts nothing, and only holds back a pod that the budget's figures would let go. */
  readonly overrules?: boolean;
  /** What an answer that rests on this says of it. */
  readonly note?: { readonly severity: Severity; readonly message: string };
}
