import { ANY_ADDRESS, type HostPort } from '../../model/pod-shape.js';
import type { Pod } from '../../model/pod.js';
import { localFilter } from '../framework/define.js';
import { PASS, RESOLVABLE, SKIP } from '../framework/plugin.js';

function holds({ shape }: Pod, wanted: HostPort): boolean {
  return shape.hostPorts.some(
    ({ port, protocol, ip }) =>
      port === wanted.port &&
      protocol === wanted.protocol &&
      (ip === wanted.ip || ip === ANY_ADDRESS || wanted.ip === ANY_ADDRESS),
  );
}

/**
 * A host port can be taken once for each protocol and address.
 * Mirrors pkg/scheduler/framework/plugins/nodeports/node_ports.go.
 */
export const nodePorts = localFilter({
  name: 'NodePorts',
  reads: { pod: ['hostPorts'] },
  preFilter: ({ hostPorts }) => (hostPorts.length === 0 ? SKIP : hostPorts),
  filter(hostPorts) {
    const isInTheWay = (other: Pod): boolean =>
      other.shape.hostPorts.length > 0 && hostPorts.some((wanted) => holds(other, wanted));
    return {
      status: (node) => (node.pods.some(isInTheWay) ? RESOLVABLE : PASS),
      messages: () => ["node(s) didn't have free ports for the requested pod ports"],
      detail: (node) =>
        hostPorts
          .flatMap((wanted) => {
            const holder = node.pods.find((other) => holds(other, wanted));
            return holder ? `${wanted.port}/${wanted.protocol} is held by ${holder.id}` : [];
          })
          .join('; '),
    };
  },
});
