import type { Warning } from '../contract/common.js';
import type { Labels, PodSpec } from '../kubernetes/index.js';
import { labelOf, OS } from '../kubernetes/labels.js';
import { requiredNodeAffinity } from '../kubernetes/selectors.js';
import { isSafeSysctl } from '../kubernetes/sysctls.js';
import type { Cluster } from '../model/cluster.js';
import { heldVolume, sharedDisks } from '../model/held-volumes.js';
import { kubeletEvidence } from '../model/kubelet-evidence.js';
import type { ClusterNode } from '../model/node.js';
import { PLATFORM_LABELS, platformOf } from '../model/platforms.js';
import type { Pod } from '../model/pod.js';
import { warnIfUnknown } from '../model/warnings.js';
import { describeWorkload } from '../model/workload.js';
import { poolOf } from '../providers/index.js';
import type { Session } from './session.js';

/** Whether a run has put a pod on a system or an architecture that its image may not be built for. */
export function isUntried(warnings: readonly Warning[]): boolean {
  return warnings.some(({ code }) => code === 'PLATFORM_UNTRIED');
}

/** Warns of what may stop the pod on this node, and that no snapshot shows. */
export function warnAboutNode(session: Session, pod: Pod, node: ClusterNode): void {
  warnAboutPlatform(session, pod, node);
  warnAboutSysctls(session, pod, node);
}

/** Whether the author has asked for this value of a node label, and so vouches for it. */
function asksFor(spec: PodSpec, key: string, value: string): boolean {
  const terms = requiredNodeAffinity(spec)?.nodeSelectorTerms ?? [];
  const preferred = spec.affinity?.nodeAffinity?.preferredDuringSchedulingIgnoredDuringExecution ?? [];
  const requirements = [...terms, ...preferred.map(({ preference }) => preference)].flatMap(
    (term) => term.matchExpressions ?? [],
  );
  const isKey = (named: string | undefined): boolean => named === key || named === `beta.${key}`;
  return (
    (key === OS && spec.os?.name === value) ||
    Object.entries(spec.nodeSelector ?? {}).some(([named]) => isKey(named)) ||
    requirements.some((it) => isKey(it.key) && it.operator === 'In' && it.values?.includes(value)) ||
    (spec.tolerations ?? []).some((it) => isKey(it.key) && (it.value ?? value) === value)
  );
}

/** A workload with no running pod is taken to be built for the nodes that most others run on. */
function warnAboutPlatform(
  { cluster, warnings }: Session,
  { shape, workload, belongsToNode }: Pod,
  node: ClusterNode,
): void {
  if (belongsToNode) return;
  const { provenOn } = workload;
  const known = provenOn.length > 0 ? provenOn : kubeletEvidence(cluster).usualPlatform;
  const untried = PLATFORM_LABELS.filter((key) => {
    const value = labelOf(node.labels, key);
    const differs = (labels: Labels): boolean => (labelOf(labels, key) ?? value) !== value;
    return value !== undefined && known.length > 0 && known.every(differs) && !asksFor(shape.spec, key, value);
  });
  if (untried.length === 0) return;
  const platforms = known
    .map((labels) => platformOf({ labels }))
    .sort()
    .join(' and ');
  const evidence = provenOn.length > 0 ? `it has run only on ${platforms}` : `most nodes are ${platforms}`;
  const message =
    `A pod goes to a ${platformOf(node)} node, and ${evidence}. It is taken to start, which needs images for that ` +
    `system and architecture. Selecting on ${untried.join(' and ')} settles it either way.`;
  warnings.add('PLATFORM_UNTRIED', describeWorkload(workload.ref), message);
}

export function unsafeSysctls({ version }: Cluster, { securityContext }: PodSpec): string[] {
  const names = securityContext?.sysctls?.flatMap(({ name }) => name ?? []) ?? [];
  // The kubelet takes slashes for dots.
  return names.filter((name) => !isSafeSysctl(name.replaceAll('/', '.'), version.minor));
}

/** A running pod shows that its kubelet allows a sysctl, and the nodes of a pool are set up alike. */
function warnAboutSysctls({ cluster, warnings }: Session, { shape, workload }: Pod, node: ClusterNode): void {
  if (shape.spec.securityContext?.sysctls === undefined) return;
  const pool = poolOf(node.object, cluster.settings);
  const isAlike = (other: ClusterNode): boolean =>
    other === node || (pool !== null && poolOf(other.object, cluster.settings) === pool);
  const { sysctlHosts } = kubeletEvidence(cluster);
  const unproven = unsafeSysctls(cluster, shape.spec).filter((name) => !sysctlHosts.get(name)?.some(isAlike));
  if (unproven.length === 0) return;
  const message =
    `It sets ${unproven.join(', ')}, which a kubelet rejects (SysctlForbidden) unless its allowedUnsafeSysctls say ` +
    'otherwise. A snapshot does not show that list, and no running pod proves it for the chosen node. The pod is taken to start.';
  warnings.add('SYSCTL_UNSAFE', describeWorkload(workload.ref), message);
}

/** For a pod that has just been bound, and that shares a disk with another. */
export function warnAboutDisks(session: Session, pod: Pod): void {
  const { cluster, scheduler, warnings } = session;
  const subject = describeWorkload(pod.workload.ref);
  if (pod.holdUp === 'VOLUME') {
    warnIfUnknown(session, 'CSIDriver', 'a ReadWriteOnce volume was taken to attach to one node at a time');
    return;
  }
  const doubtful = heldVolume(cluster, pod);
  if (doubtful) {
    const message = `If the volume of the claim ${doubtful.claim} attaches to one node at a time, ${pod.id} cannot start until ${doubtful.holder.id} is gone. Its provisioner is not known to attach, so that wait is left out.`;
    warnings.add('VOLUME_ATTACHED_ELSEWHERE', subject, message);
    return;
  }
  const shared = sharedDisks(cluster, pod).find(({ holder, isCertain }) => isCertain && holder.active);
  if (
    shared === undefined ||
    scheduler
      .cycleFor(pod)
      .feasibleNodes()
      .nodes.every((node) => node === pod.node)
  )
    return;
  const message = `${pod.id} starts only because it lands beside ${shared.holder.id}, which has the volume of the claim ${shared.claim}. Nothing keeps it from another node, where it would wait for that pod to go.`;
  warnings.add('VOLUME_ATTACHED_ELSEWHERE', subject, message);
}
