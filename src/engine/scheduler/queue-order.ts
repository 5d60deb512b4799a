import { byPodId, type Pod } from '../model/pod.js';

/** By priority, then by time of queueing: the snapshot's pods come before new ones. */
export function inQueueOrder(a: Pod, b: Pod): number {
  const order = b.shape.priority - a.shape.priority || Number(a.simulated) - Number(b.simulated);
  return order || (a.simulated ? a.serial - b.serial : a.createdAt - b.createdAt || byPodId(a, b));
}
