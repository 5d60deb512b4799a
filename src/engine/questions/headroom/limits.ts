import type { HeadroomLimit, WorkloadHeadroom } from '../../contract/headroom.js';
import { compareText, getOrCreate } from '../../base/collections.js';
import { isServerless } from '../../providers/index.js';
import { Cycle } from '../../scheduler/framework/cycle.js';
import { failureMessage } from '../../scheduler/message.js';
import type { Session } from '../../simulation/session.js';
import type { Growth } from './growth.js';

/** These keep a pod off a node however empty it is, so they are not what runs out. */
const BARRING_PLUGINS = new Set(['NodeUnschedulable', 'NodeName', 'TaintToleration', 'NodeAffinity']);

/** What stopped a growth, read off the cluster as it left it. */
export function limitsOf(
  { cluster, scheduler }: Session,
  growth: Growth,
): Pick<WorkloadHeadroom, 'message' | 'limitedBy'> {
  const { next, outOfAddresses, holdUp } = growth;
  if (holdUp !== undefined) return { message: holdUp, limitedBy: [{ plugin: 'Kubelet', message: holdUp, nodes: 1 }] };
  if (next === null) return { message: null, limitedBy: [] };
  const machines = cluster.nodes.all.filter((node) => !isServerless(node.object));
  if (typeof next === 'string') {
    const plugin = next.includes(' quota: ') ? 'ResourceQuota' : 'Admission';
    return { message: next, limitedBy: [{ plugin, message: next, nodes: machines.length }] };
  }

  const profile = { ...scheduler.profileOf(next.shape), scorers: [], preempts: false, deallocatesClaims: false };
  const cycle = new Cycle(cluster, profile, next);
  const limits = new Map<string, HeadroomLimit>();
  const count = (plugin: string, message: string): void => {
    getOrCreate(limits, message, () => ({ plugin, message, nodes: 0 })).nodes++;
  };
  for (const node of machines) {
    if (cycle.rejection) count(cycle.rejection.plugin, cycle.rejection.prepared.rejection);
    else if (outOfAddresses.has(node)) count('PodNetwork', 'No pod IP left');
    else cycle.inspect(node, ({ plugin, prepared }) => prepared.messages(node).map((text) => count(plugin, text)));
  }
  const all = [...limits.values()].sort((a, b) => b.nodes - a.nodes || compareText(a.message, b.message));
  const exhausted = all.filter(({ plugin }) => !BARRING_PLUGINS.has(plugin));
  return {
    message:
      outOfAddresses.size > 0
        ? `${outOfAddresses.size} node(s) have a free pod slot and no pod IP left: a replica would be bound, and never start.`
        : failureMessage(cycle),
    limitedBy: exhausted.length > 0 ? exhausted : all,
  };
}
