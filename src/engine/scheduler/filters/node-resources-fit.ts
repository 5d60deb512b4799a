import type { ClusterNode } from '../../model/node.js';
import { formatUnits, isExtendedResource } from '../../model/requests.js';
import type { PluginArguments } from '../framework/arguments.js';
import { localFilter } from '../framework/define.js';
import { PASS, RESOLVABLE, type Status, UNRESOLVABLE } from '../framework/plugin.js';

export const TOO_MANY_PODS = 'Too many pods';

function isIgnored(name: string, { ignoredResources, ignoredResourceGroups }: PluginArguments): boolean {
  return (
    isExtendedResource(name) &&
    (ignoredResources.includes(name) || ignoredResourceGroups.includes(name.split('/')[0] ?? ''))
  );
}

/**
 * The node needs a free pod slot, and room for every resource that the pod requests.
 * Mirrors pkg/scheduler/framework/plugins/noderesources/fit.go.
 */
export const nodeResourcesFit = localFilter({
  name: 'NodeResourcesFit',
  reads: { pod: ['demands'], cluster: ['resources', 'rules', 'args'] },
  preFilter: ({ demands }, { args }) => demands.filter(({ name }) => !isIgnored(name, args)),
  filter(counted, { resources, rules }) {
    const slots = resources.slots.allocatable;
    const demands = counted.map(({ name, amount }) => ({
      name,
      amount,
      resource: resources.get(name),
      message: `Insufficient ${name}`,
    }));
    const isFull = (node: ClusterNode): boolean => node.pods.length + 1 > slots.at(node);

    return {
      status(node) {
        let status: Status = isFull(node) ? RESOLVABLE : PASS;
        for (const { amount, resource } of demands) {
          if (amount <= resource.free(node)) continue;
          if (rules.oversizedIsUnresolvable && amount > resource.allocatable.at(node)) return UNRESOLVABLE;
          status = RESOLVABLE;
        }
        return status;
      },
      messages(node) {
        const short = demands
          .filter(({ amount, resource }) => amount > resource.free(node))
          .map(({ message }) => message);
        return isFull(node) ? [TOO_MANY_PODS, ...short] : short;
      },
      detail(node, message) {
        const demand = demands.find((candidate) => candidate.message === message);
        if (demand === undefined) return `${node.pods.length} of ${slots.at(node)} pod slots are taken`;
        const { name, amount, resource } = demand;
        const [free, total] = [Math.max(0, resource.free(node)), resource.allocatable.at(node)];
        const supply =
          total === 0 ? 'the node has none' : `${formatUnits(name, free)} of ${formatUnits(name, total)} free`;
        return `needs ${formatUnits(name, amount)}, ${supply}`;
      },
    };
  },
});
