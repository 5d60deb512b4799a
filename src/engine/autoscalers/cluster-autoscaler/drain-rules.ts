// Mirrors cluster-autoscaler/simulator/drainability/rules/ and utils/drain/drain.go. It is not kubectl's policy.
import { getOrCreate } from '../../base/collections.js';
import { listed, time } from '../../base/words.js';
import type { PodDisruptionBudget } from '../../kubernetes/index.js';
import { annotationOf } from '../../model/annotations.js';
import { budgetId, budgetsCovering, type BudgetStatus, budgetStatus } from '../../model/budgets.js';
import type { Cluster } from '../../model/cluster.js';
import type { Pod } from '../../model/pod.js';
import { REPLICA_SET, REPLICATION_CONTROLLER } from '../../model/workload-kinds/replica-set.js';
import { judgeEviction } from '../../simulation/eviction-api.js';
import type { Fate } from '../../simulation/scaling/autoscaler.js';
import { isDaemonPod, keep } from './eligibility.js';
import { annotating, ANNOTATION_PREFIX, withFlag } from './fixes.js';
import type { ScaleDownOptions } from './options.js';

const SAFE_TO_EVICT = `${ANNOTATION_PREFIX}safe-to-evict`;
const SAFE_VOLUMES = `${SAFE_TO_EVICT}-local-volumes`;
/** The program goes by the name alone, whatever the API group. */
const REPLICATING = new Set(['ReplicationController', 'ReplicaSet', 'StatefulSet', 'Job']);

/** The first rule that has something to say of a pod decides. */
export class DrainRules {
  private readonly statuses = new Map<PodDisruptionBudget, BudgetStatus>();

  /** `now` is when the ages of pods are taken. */
  constructor(
    private readonly cluster: Cluster,
    private readonly options: ScaleDownOptions,
    private readonly now: number,
  ) {}

  /** Whether the pod needs a place on another node. */
  mustMove(pod: Pod): boolean {
    return pod.notes?.mirror !== true && !isDaemonPod(this.cluster, pod);
  }

  /** Replacements turn Ready before the next drain, so a budget stays as it was. */
  statusOf(budget: PodDisruptionBudget): BudgetStatus {
    return getOrCreate(this.statuses, budget, () => budgetStatus(this.cluster, budget));
  }

  /** What the pod makes of its node; null if it lets the node go. */
  keptBy(pod: Pod): Fate | null {
    if (pod.notes?.mirror) return null;
    const orphaned = this.options.skipsCustomControllers ? this.byReplicaCount(pod) : null;
    if (orphaned !== null || !this.mustMove(pod)) return orphaned;
    const mark = annotationOf(this.cluster, pod, SAFE_TO_EVICT);
    return (mark === 'true' ? null : this.byBlockingRules(pod, mark)) ?? this.byEvictionApi(pod);
  }

  private byReplicaCount({ id, controller }: Pod): Fate | null {
    const { type, name, exists, replicas } = controller;
    if (!exists && type.replacesPods && type.listedAs !== null) {
      return keep('ControllerNotFound', `The ${type.kind} ${name} of ${id} does not exist`);
    }
    const { minReplicas } = this.options;
    if ((type !== REPLICA_SET && type !== REPLICATION_CONTROLLER) || replicas >= minReplicas) return null;
    const message = `The ${type.kind} of ${id} has fewer replicas than --min-replica-count=${minReplicas}`;
    return keep('MinReplicasReached', message, withFlag(`--min-replica-count=${replicas}`));
  }

  private byBlockingRules(pod: Pod, mark: string | undefined): Fate | null {
    const { skipsCustomControllers, skipsSystemPods, systemPodTimeout } = this.options;
    const { type } = pod.controller;
    const allow = (cost?: string): ReturnType<typeof annotating> => annotating(pod, SAFE_TO_EVICT, 'true', cost);
    if (!type.replacesPods) return keep('NotReplicated', `${pod.id} has no controller`, allow('Nothing replaces it.'));
    if (skipsCustomControllers && !REPLICATING.has(type.kind)) {
      return keep('NotReplicated', `${pod.id} belongs to a ${type.kind}, which is a custom controller`, allow());
    }
    const budgets = budgetsCovering(this.cluster, pod.shape);
    if (skipsSystemPods && pod.namespace === 'kube-system' && budgets.length === 0) {
      const passesAt = pod.createdAt + systemPodTimeout;
      // Such a pod is not just let through: the later rules are skipped for it.
      if (this.now > passesAt) return null;
      const until = Number.isFinite(passesAt) ? `, for another ${time((passesAt - this.now) / 1000)}` : '';
      return keep('UnmovableKubeSystemPod', `${pod.id} is in kube-system and has no budget${until}`, allow());
    }
    if (mark === 'false') return keep('NotSafeToEvictAnnotation', `${pod.id} has ${SAFE_TO_EVICT}: "false"`, allow());
    const budget = budgets.find((it) => this.statusOf(it).disruptionsAllowed < 1);
    return this.byLocalStorage(pod) ?? (budget ? held('NotEnoughPdb', pod, budget) : null);
  }

  private byLocalStorage(pod: Pod): Fate | null {
    const { volumes } = pod.shape.spec;
    if (!this.options.skipsLocalStorage || volumes === undefined) return null;
    const local = volumes
      .filter(({ hostPath, emptyDir }) => hostPath !== undefined || (emptyDir && emptyDir.medium !== 'Memory'))
      .map(({ name }) => name);
    const safe = annotationOf(this.cluster, pod, SAFE_VOLUMES)?.split(',') ?? [];
    const unsafe = local.filter((name) => !safe.includes(name));
    if (unsafe.length === 0) return null;
    const remedy = annotating(pod, SAFE_VOLUMES, local.join(), 'What they hold is lost with the node.');
    return keep('LocalStorageRequested', `${pod.id} has local storage in ${listed(unsafe, 3)}`, remedy);
  }

  /** The program's rules pass some pods that the API server will not evict. Each drain then fails, and is tried again. */
  private byEvictionApi(pod: Pod): Fate | null {
    const [first, second] = budgetsCovering(this.cluster, pod.shape);
    if (first === undefined || (second === undefined && this.statusOf(first).disruptionsAllowed > 0)) return null;
    const rejection = judgeEviction(this.cluster, pod);
    if (rejection === null) return null;
    if (rejection.status === 429) return held('ScaleDownFailed', pod, first);
    const names = listed(rejection.budgets.map(budgetId), 3);
    return keep('ScaleDownFailed', `${pod.id} cannot be evicted, since it is under several budgets: ${names}`);
  }
}

function held(reason: string, pod: Pod, budget: PodDisruptionBudget): Fate {
  return { ...keep(reason, `The budget ${budgetId(budget)} allows no eviction of ${pod.id}`), held: { pod, budget } };
}
