import { getOrCreate } from '../base/collections.js';
import type { ClusterNode } from '../model/node.js';
import { nodeAffinity } from './filters/node-affinity.js';
import { taintToleration } from './filters/taint-toleration.js';
import type { Cycle } from './framework/cycle.js';
import { PASS } from './framework/plugin.js';

const LASTING = [nodeAffinity.name, taintToleration.name];

/**
 * The nodes of other platforms. They may be thousands, of which a pod's selector or their taints leave none, and that is
 * worked out once. So while this is in use, their labels and taints must not change.
 */
export class ForeignNodes {
  /** By the keys of the checks of labels and taints: the nodes that pass those. */
  private readonly open = new Map<string, readonly ClusterNode[]>();

  constructor(private readonly nodes: readonly ClusterNode[]) {}

  anyTakes(cycle: Cycle): boolean {
    if (this.nodes.length === 0) return false;
    const checks = cycle.checks.filter(
      ({ plugin, prepared }) => LASTING.includes(plugin) && prepared.key !== undefined,
    );
    const key = checks.map(({ prepared }) => prepared.key).join('\n');
    const isOpen = (node: ClusterNode): boolean => checks.every(({ prepared }) => prepared.status(node) === PASS);
    return getOrCreate(this.open, key, () => this.nodes.filter(isOpen)).some((node) => cycle.passes(node));
  }
}
