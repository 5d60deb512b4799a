import type { InjectedContainer, NodeVerdict } from '../../contract/fit.js';
import { Pod } from '../../model/pod.js';
import { milli } from '../../base/quantity.js';
import { allContainers, toApiUnits, toUnits } from '../../model/requests.js';
import { nodeVerdicts } from '../../scheduler/verdicts.js';
import { buildPod, type PodOrder } from '../../simulation/pod-factory.js';
import type { Session } from '../../simulation/session.js';

/** Shows `look` the pod that an order would give, or the API server's refusal, and leaves nothing behind. */
export function withProbe<T>(session: Session, order: PodOrder, look: (pod: Pod | string) => T): T {
  const { cluster } = session;
  return cluster.fork(() => {
    // A pod is made again under the same name only once the old one is gone.
    for (const pod of [...order.controller.pods]) if (pod.name === order.name) session.scheduler.remove(pod);
    return look(buildPod(session, order));
  });
}

export function verdictsFor({ cluster, scheduler }: Session, pod: Pod | string): NodeVerdict[] {
  if (pod instanceof Pod) return nodeVerdicts(scheduler.cycleFor(pod));
  const refusal = { plugin: 'Admission', message: pod, detail: 'the API server refuses the pod, so no node is asked' };
  return cluster.nodes.all.map(({ name }) => ({
    name,
    feasible: false,
    reasons: [],
    furtherReasons: [refusal],
    score: null,
    scores: [],
    placed: 0,
    limitedBy: [],
  }));
}

export function injectedContainers({ admission }: Session, { source, controller }: PodOrder): InjectedContainer[] {
  const admitted = source instanceof Pod ? null : admission.admit(source, controller.workload);
  if (admitted === null || !('shape' in admitted) || admitted.sidecars === null) return [];
  const { sidecars, shape } = admitted;
  const names = new Set([...sidecars.initContainers, ...sidecars.containers].map(({ name }) => name));
  return allContainers(shape.spec)
    .filter(({ name }) => names.has(name))
    .map(({ name, resources }) => {
      const request = (resource: string): number =>
        toApiUnits(resource, toUnits(resource, milli(resources?.requests?.[resource])));
      return { name, cpu: request('cpu'), memory: request('memory'), source: sidecars.source };
    });
}
