import { deviceDemandsOf } from '../../devices/extended-resources.js';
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
  reads: { pod: ['demands'], cluster: ['resources', 'rules', 'args', 'devices'], kinds: ['DeviceClass'] },
  preFilter: ({ demands }, cluster) => ({
    counted: demands.filter(({ name }) => !isIgnored(name, cluster.args)),
    metByDevices: deviceDemandsOf(cluster, demands).map(({ name }) => name),
  }),
  filter({ counted, metByDevices }, { resources, rules }) {
    const slots = resources.slots.allocatable;
    const demands = counted.map(({ name, amount }) => ({
      name,
      amount,
      resource: resources.get(name),
      message: `Insufficient ${name}`,
      mayBeDevices: metByDevices.includes(name),
    }));
    // Where a node does not list a resource that devices can meet, DynamicResources is the judge of it.
    const isShort = (node: ClusterNode, { amount, resource, mayBeDevices }: (typeof demands)[number]): boolean =>
      amount > resource.free(node) && !(mayBeDevices && resource.allocatable.at(node) === 0);
    const isFull = (node: ClusterNode): boolean => node.pods.length + 1 > slots.at(node);

    return {
      status(node) {
        let status: Status = isFull(node) ? RESOLVABLE : PASS;
        for (const demand of demands) {
          if (!isShort(node, demand)) continue;
          if (rules.oversizedIsUnresolvable && demand.amount > demand.resource.allocatable.at(node))
            return UNRESOLVABLE;
          status = RESOLVABLE;
        }
        return status;
      },
      messages(node) {
        const short = demands.filter((demand) => isShort(node, demand)).map(({ message }) => message);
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
