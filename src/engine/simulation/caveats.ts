import { doubtAboutDevices } from '../devices/doubts.js';
import { typesWithoutModel } from '../devices/new-nodes.js';
import type { ClusterNode } from '../model/node.js';
import type { PodShape } from '../model/pod-shape.js';
import type { Pod } from '../model/pod.js';
import { claimsOf } from '../model/volumes.js';
import { warnIfUnknown } from '../model/warnings.js';
import { describeWorkload } from '../model/workload.js';
import { instanceTypeOf } from '../providers/index.js';
import { attachedVolumeOf } from '../scheduler/volumes/attachments.js';
import { warnOfGatesInPlacing, warnOfGatesInRemoving } from './gated-features.js';
import { getsOwnMachine } from './serverless.js';
import type { Session } from './session.js';

const LONG_OVERDUE = 300_000;

/** Whether a yes for such a pod would rest on something that is not modelled. */
export function isUnmodelled({ cluster, scheduler }: Session, shape: PodShape): boolean {
  return doubtAboutDevices(cluster, shape) !== null || (!scheduler.serves(shape) && !getsOwnMachine(cluster, shape));
}

/** Warns of all that is not known, or not modelled, about placing this pod. */
export function warnAboutPlacing(session: Session, pod: Pod): void {
  const { scheduler, warnings } = session;
  const { shape, id } = pod;
  const { schedulerName, schedulingGates } = shape.spec;
  const subject = describeWorkload(pod.workload.ref);
  session.touched.placed.add(pod.workload);
  const doubt = doubtAboutDevices(session.cluster, shape);
  if (doubt !== null)
    warnings.add('RESOURCE_CLAIMS_NOT_MODELLED', subject, `It is not known whether ${id} gets its devices: ${doubt}.`);
  for (const type of shape.spec.resourceClaims?.length ? typesWithoutModel(session.cluster) : []) {
    const message = `The snapshot has no node of ${type}, so new ones are taken to have no devices of their own.`;
    warnings.add('DEVICES_OF_TYPE_UNKNOWN', type, message);
  }
  if (!scheduler.serves(shape) && !getsOwnMachine(session.cluster, shape)) {
    const message = `${id} names the scheduler "${schedulerName ?? ''}"; the default scheduler's rules stand in for it.`;
    warnings.add('SCHEDULER_NOT_MODELLED', subject, message);
  }
  if (schedulingGates?.length) {
    const gates = schedulingGates.map(({ name }) => name).join(', ');
    warnings.add('SCHEDULING_GATED', subject, `${id} waits until something removes its scheduling gates: ${gates}.`);
  }
  warnOfGatesInPlacing(session, pod);
  for (const plugin of scheduler.profileOf(shape).unmodelled) {
    warnings.add(
      'PLUGIN_NOT_MODELLED',
      plugin,
      `The scheduler is configured with ${plugin}, whose verdicts are left out.`,
    );
  }
  if (shape.terms.some(({ namespaceSelector }) => namespaceSelector)) {
    warnIfUnknown(session, 'Namespace', 'namespace selectors saw no label but the name');
  }
  if (pod.claims.length > 0) {
    warnAboutVolumes(session);
    warnIfDriversMayBeRequired(session, pod);
  }
  if (!shape.spec.topologySpreadConstraints?.length) {
    warnIfUnknown(session, 'Service', 'the default spread may choose other nodes', 'INFO');
  }
}

function warnAboutVolumes(session: Session): void {
  for (const kind of ['PersistentVolumeClaim', 'PersistentVolume', 'StorageClass'] as const) {
    const assumption = session.cluster.leftOut.has(kind)
      ? 'the rules that need them were not checked'
      : 'none was taken to exist';
    warnIfUnknown(session, kind, assumption);
  }
  warnIfUnknown(session, 'CSINode', 'attach limits were not checked');
  warnIfUnknown(session, 'CSIDriver', "the drivers' storage capacity was not checked", 'INFO');
}

/** An API server that knows the field always writes it, so where it is absent the snapshot has not kept it. */
function warnIfDriversMayBeRequired({ cluster, warnings }: Session, pod: Pod): void {
  const { objects, nodes } = cluster;
  if (!cluster.rules.requiresCsiDrivers || !objects.has('CSINode')) return;
  for (const claim of claimsOf(cluster, pod)) {
    const driver = objects.get('CSIDriver', attachedVolumeOf(cluster, claim)?.driver ?? '');
    if (driver === undefined || driver.spec?.preventPodSchedulingIfMissing !== undefined) continue;
    const { name } = driver.metadata;
    const hasIt = (node: ClusterNode): boolean =>
      objects.get('CSINode', node.name)?.spec?.drivers?.some((it) => it.name === name) ?? false;
    if (nodes.all.every(hasIt)) continue;
    const message = `The snapshot does not say whether ${name} sets preventPodSchedulingIfMissing. Nodes that lack the driver were not ruled out.`;
    warnings.add('FIELD_UNKNOWN', `CSIDriver ${name}`, message);
  }
}

/** For a node that has run out of addresses. */
export function warnIfAddressesAreAssumed({ cluster, warnings }: Session, { object, podIps }: ClusterNode): void {
  if (!cluster.network.isFallback(object)) return;
  const type = instanceTypeOf(object);
  const message = `No ENI quota is known for ${type ?? 'a node with no type'}, so the provider's default of ${podIps ?? 0} pod IPs was used. The cluster's settings can give the real one.`;
  warnings.add('POD_IPS_ASSUMED', type, message);
}

/** Warns where a pod that is taken to go may well stay. */
export function warnAboutRemoving(session: Session, pod: Pod): void {
  const { cluster, warnings } = session;
  warnOfGatesInRemoving(session, pod);
  const finalizers = pod.notes?.finalizers;
  if (finalizers) {
    const message = `Its pods have finalizers, which are taken to be removed in time: ${finalizers.join(', ')}.`;
    warnings.add('FINALIZERS_NOT_MODELLED', describeWorkload(pod.workload.ref), message);
  } else if (pod.node?.alive && pod.deadline !== null && cluster.takenAt - pod.deadline > LONG_OVERDUE) {
    const message = `${pod.id} is long past its grace period. It is taken to go at once, but its kubelet may be stuck.`;
    warnings.add('POD_OVERDUE', describeWorkload(pod.workload.ref), message);
  }
}
