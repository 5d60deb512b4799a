import { formatQuantity, milli } from '../../base/quantity.js';
import type { Container, PodTemplate } from '../../kubernetes/index.js';
import { labelOf } from '../../kubernetes/labels.js';
import { untoleratedTaint } from '../../kubernetes/taints.js';
import type { Cluster } from '../../model/cluster.js';
import type { ClusterNode } from '../../model/node.js';
import type { Pod } from '../../model/pod.js';
import { INSTANCE_MANAGER } from '../../model/workload-kinds/operators.js';
import { withLabels } from '../../model/workload.js';
import { Phase } from '../event-queue.js';
import type { WorkloadController } from './controller.js';
import { runAtOnce, usualPodsFor } from './static-pods.js';

/** A node has one for each type, data engine and image. */
function sortOf({ shape: { labels } }: Pod): string {
  return ['instance-manager-type', 'data-engine', 'instance-manager-image']
    .map((key) => labelOf(labels, `longhorn.io/${key}`))
    .join();
}

const cpuOf = (node: ClusterNode | null): bigint => milli(node?.object.status?.allocatable?.cpu);

/** Its CPU request is a share of the node's, 12% by default. */
function templateFor({ shape: { template }, node: home }: Pod, node: ClusterNode): PodTemplate {
  const resized = ({ resources, ...container }: Container): Container => {
    const cpu = resources?.requests?.cpu;
    if (cpu === undefined || cpuOf(home) === 0n) return { ...container, resources };
    const requests = {
      ...resources?.requests,
      cpu: formatQuantity((milli(cpu) * cpuOf(node)) / cpuOf(home), 'decimal'),
    };
    return { ...container, resources: { ...resources, requests } };
  };
  const spec = { ...template.spec, containers: template.spec.containers.map(resized) };
  return withLabels({ ...template, spec }, { 'longhorn.io/node': node.name });
}

function startOn(cluster: Cluster, node: ClusterNode, time: number): void {
  const own = cluster.instanceManagers.filter((pod) => pod.node === node);
  const running = node.pods.filter(({ controller }) => controller.type === INSTANCE_MANAGER).map(sortOf);
  for (const [i, model] of (own.length > 0
    ? own
    : usualPodsFor(cluster, node.labels, cluster.instanceManagers, sortOf)
  ).entries()) {
    if (running.includes(sortOf(model)) || untoleratedTaint(model.shape.spec.tolerations, node.taints)) continue;
    const isOwn = model.node === node;
    const shape = isOwn ? model.shape : cluster.addShape(model.namespace, templateFor(model, node));
    const name = isOwn ? model.name : `instance-manager-${node.name}-${i}`;
    const workload = cluster.workloads.findOrAdd({
      ...model.workload.ref,
      name: isOwn ? model.workload.ref.name : name,
    });
    const controller = workload.current ?? cluster.workloads.addController(workload, INSTANCE_MANAGER, name);
    runAtOnce(cluster, { name, shape, controller }, node, time);
  }
}

/**
 * Longhorn binds an instance manager to each of its nodes, and never moves one. A drained node has its own back once it
 * is uncordoned. Mirrors controller/instance_manager_controller.go in longhorn-manager.
 */
export const instanceManagers: WorkloadController = {
  manages: [INSTANCE_MANAGER],
  start({ cluster, events, clock }) {
    for (const signal of [events.nodeAdded, events.nodeUncordoned]) {
      signal.on((node: ClusterNode) => {
        if (cluster.instanceManagers.length === 0) return;
        clock.after(0, Phase.CLUSTER, () => {
          if (node.present) startOn(cluster, node, clock.time);
        });
      });
    }
    return {
      podChanged: ({ controller }) => cluster.journal.set(controller, 'replicas', controller.activePods),
    };
  },
};
