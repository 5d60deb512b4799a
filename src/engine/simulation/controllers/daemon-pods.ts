import type { PodSpec, PodTemplate, Taint, Toleration } from '../../kubernetes/index.js';
import { withoutRequiredNodeAffinity } from '../../loading/live-spec.js';
import { getOrCreate } from '../../base/collections.js';
import type { Cluster } from '../../model/cluster.js';
import { derived } from '../../model/derived.js';
import type { ClusterNode } from '../../model/node.js';
import { hasLabels } from '../../kubernetes/labels.js';
import { selectsNode } from '../../kubernetes/selectors.js';
import { CORDON_TAINT, NOT_READY, tolerates, UNREACHABLE, untoleratedTaint } from '../../kubernetes/taints.js';
import type { Controller } from '../../model/workload.js';

const tolerating = (effect: string, keys: readonly string[]): Toleration[] =>
  keys.map((key) => ({ key, operator: 'Exists', effect }));

const PRESSURES = ['disk', 'memory', 'pid'].map((resource) => `node.kubernetes.io/${resource}-pressure`);
const AUTOMATIC = [
  ...tolerating('NoExecute', [NOT_READY, UNREACHABLE]),
  ...tolerating('NoSchedule', [...PRESSURES, CORDON_TAINT.key]),
];
const WITH_HOST_NETWORK = [...AUTOMATIC, ...tolerating('NoSchedule', ['node.kubernetes.io/network-unavailable'])];

export interface DaemonTemplates {
  /** With the automatic tolerations: what decides which nodes get a pod. */
  readonly eligibility: PodTemplate;
  /** The same without its required node affinity, whose place the node's name takes. */
  readonly pinned: PodTemplate;
}

const templates = derived(() => new WeakMap<PodTemplate, DaemonTemplates>());

const automaticFor = ({ hostNetwork }: PodSpec): readonly Toleration[] => (hostNetwork ? WITH_HOST_NETWORK : AUTOMATIC);

export function daemonTemplates(cluster: Cluster, template: PodTemplate): DaemonTemplates {
  return getOrCreate(templates(cluster), template, () => {
    const automatic = automaticFor(template.spec);
    const own = (template.spec.tolerations ?? []).filter(
      (it) =>
        !automatic.some(
          ({ key, effect, operator }) => it.key === key && it.effect === effect && it.operator === operator,
        ),
    );
    const spec = { ...template.spec, tolerations: [...own, ...automatic] };
    return { eligibility: { ...template, spec }, pinned: { ...template, spec: withoutRequiredNodeAffinity(spec) } };
  });
}

/** A pod that stands in for the template has the automatic tolerations already. */
function suits({ template, sample, confinedTo }: Controller, node: ClusterNode, taints: readonly Taint[]): boolean {
  const spec = template?.spec ?? sample?.shape.spec;
  if (spec === undefined || !node.present || (spec.nodeName ?? node.name) !== node.name) return false;
  if (!hasLabels(node.labels, confinedTo)) return false;
  const others = template ? taints.filter((taint) => !tolerates(automaticFor(spec), taint)) : taints;
  return selectsNode(spec, node) && untoleratedTaint(spec.tolerations, others) === undefined;
}

/**
 * Whether the node is to get a pod. Resources play no part, so that pod may stay Pending.
 * Mirrors NodeShouldRunDaemonPod in pkg/controller/daemon/daemon_controller.go.
 */
export function shouldRunOn(controller: Controller, node: ClusterNode): boolean {
  return suits(controller, node, node.taints);
}

/** Whether a pod that is there may stay. It survives a new NoSchedule taint. */
export function mayStayOn(controller: Controller, node: ClusterNode): boolean {
  const evicting = node.taints.filter(({ effect }) => effect === 'NoExecute');
  return suits(controller, node, evicting);
}
