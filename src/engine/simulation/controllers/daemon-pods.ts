import type { PodSpec, PodTemplate, Toleration } from '../../kubernetes/index.js';
import { withoutRequiredNodeAffinity } from '../../loading/live-spec.js';
import { getOrCreate } from '../../base/collections.js';
import type { ClusterNode } from '../../model/node.js';
import { selectsNode } from '../../kubernetes/selectors.js';
import { CORDON_TAINT, NOT_READY, UNREACHABLE, untoleratedTaint } from '../../kubernetes/taints.js';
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

const derived = new WeakMap<PodTemplate, DaemonTemplates>();

export function daemonTemplates(template: PodTemplate): DaemonTemplates {
  return getOrCreate(derived, template, () => {
    const automatic = template.spec.hostNetwork ? WITH_HOST_NETWORK : AUTOMATIC;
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

function rulesOf({ template, sample }: Controller): PodSpec | undefined {
  return template ? daemonTemplates(template).eligibility.spec : sample?.shape.spec;
}

function selects(spec: PodSpec, node: ClusterNode): boolean {
  return node.present && (spec.nodeName ?? node.name) === node.name && selectsNode(spec, node);
}

/** Whether the node is to get a pod. Resources play no part, so that pod may stay Pending. */
export function shouldRunOn(controller: Controller, node: ClusterNode): boolean {
  const spec = rulesOf(controller);
  return spec !== undefined && selects(spec, node) && untoleratedTaint(spec.tolerations, node.taints) === undefined;
}

/** Whether a pod that is there may stay. It survives a new NoSchedule taint. */
export function mayStayOn(controller: Controller, node: ClusterNode): boolean {
  const spec = rulesOf(controller);
  const evicting = node.taints.filter(({ effect }) => effect === 'NoExecute');
  return spec !== undefined && selects(spec, node) && untoleratedTaint(spec.tolerations, evicting) === undefined;
}
