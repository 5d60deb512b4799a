import type { StrandedReplicas } from '../../contract/resilience.js';
import { getOrCreate } from '../../base/collections.js';
import type { Pod } from '../../model/pod.js';
import { UNREACHABLE } from '../../kubernetes/taints.js';
import { byWorkload, workloadKey } from '../../model/workload.js';
import type { Simulation } from '../../simulation/simulation.js';
import { owesPod, whyNotCreated, whyNotReady } from '../replacements.js';

interface Reason {
  readonly code: string;
  /** The scheduler's message is dear, and one is needed for each group only. */
  readonly message: () => string;
}

/** Those of the lost replicas that never come back, by workload and reason. */
export function strandedOf(simulation: Simulation, replicas: readonly Pod[]): StrandedReplicas[] {
  const groups = new Map<string, StrandedReplicas>();
  for (const pod of replicas) {
    const reason = whyStranded(simulation, pod);
    if (reason === null) continue;
    const { ref } = pod.workload;
    const create = (): StrandedReplicas => ({ workload: ref, pods: [], code: reason.code, message: reason.message() });
    getOrCreate(groups, `${workloadKey(ref)} ${reason.code}`, create).pods.push(pod.id);
  }
  return [...groups.values()].sort((a, b) => byWorkload(a.workload, b.workload));
}

function whyStranded({ recorder, session }: Simulation, pod: Pod): Reason | null {
  const successor = recorder.successorOf(pod);
  if (successor === pod) return { code: 'NOT_EVICTED', message: () => whyNotEvicted(pod) };
  if (successor === null) {
    if (!owesPod(pod.controller)) return null;
    return { code: 'REPLACEMENT_NOT_CREATED', message: () => whyNotCreated(session, pod.controller) };
  }
  if (successor.ready) return null;
  const message = (): string => whyNotReady(session, successor);
  if (!successor.bound) return { code: 'REPLACEMENT_UNSCHEDULABLE', message };
  return { code: successor.withoutIp ? 'REPLACEMENT_WITHOUT_IP' : 'REPLACEMENT_NOT_READY', message };
}

function whyNotEvicted({ id, node }: Pod): string {
  return node?.taints.some(({ key, effect }) => key === UNREACHABLE && effect === 'NoExecute')
    ? `${id} tolerates ${UNREACHABLE} for good, so nothing deletes or replaces it`
    : 'so many nodes fail at once that Kubernetes evicts no pod';
}
