import type { ClusterNode } from '../../model/node.js';
import type { Pod } from '../../model/pod.js';
import type { Controller } from '../../model/workload.js';
import { describeHoldUp } from '../../simulation/pod-start.js';
import { scalingOf } from '../../simulation/scaling/launches.js';
import type { Session } from '../../simulation/session.js';
import { Simulation } from '../../simulation/simulation.js';
import { furtherOrders, type Growth } from './growth.js';

/** Enough for an autoscaler to choose as it would for a large scale-up, and few enough to notice its limit soon. */
const REPLICAS_AT_ONCE = 2000;

/** Adds replicas in the simulation, where nodes come for them, until the autoscaler leaves one Pending. */
export function growWithAutoscaler(session: Session, controller: Controller, limit: number): Growth {
  const { cluster } = session;
  const simulation = new Simulation(session, { preemption: false });
  simulation.controllers.suspend(controller.workload);
  const orders = furtherOrders(cluster, controller);
  const pods: Pod[] = [];
  let next: Growth['next'] = null;
  while (next === null && pods.length < limit) {
    const start = pods.length;
    while (next === null && pods.length < Math.min(limit, start + REPLICAS_AT_ONCE)) {
      const order = orders.next().value;
      const pod = order && simulation.api.createPod(order);
      if (pod) pods.push(pod);
      else next = controller.refusal ?? 'no more replicas can be made';
    }
    simulation.run();
    next = pods.slice(start).find((pod) => !pod.bound || pod.holdUp !== null) ?? next;
  }

  const started = new Map<ClusterNode, number>();
  const outOfAddresses = new Set<ClusterNode>();
  for (const pod of pods) {
    const { node, withoutIp } = pod;
    const holdUp = describeHoldUp(cluster, pod);
    if (holdUp !== null) return { started, outOfAddresses, next: pod, holdUp };
    if (node && withoutIp) outOfAddresses.add(node);
    else if (node?.alive) started.set(node, (started.get(node) ?? 0) + 1);
  }
  return { started, outOfAddresses, next: scalingOf(cluster).isCapped ? null : next };
}
