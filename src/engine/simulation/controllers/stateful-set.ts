import type { PodTemplate, StatefulSet } from '../../kubernetes/index.js';
import type { Cluster } from '../../model/cluster.js';
import { countOf, getOrCreate } from '../../base/collections.js';
import { POD_INDEX, POD_NAME } from '../../kubernetes/labels.js';
import { derived } from '../../model/derived.js';
import type { Pod } from '../../model/pod.js';
import { maxUnavailableOf, STATEFUL_SET } from '../../model/workload-kinds/stateful-set.js';
import { asKind } from '../../model/workload-kinds/workload-kind.js';
import { type Controller, describeWorkload, withLabels } from '../../model/workload.js';
import type { ControlPlane } from '../control-plane.js';
import type { PodOrder } from '../pod-factory.js';
import type { WorkloadController } from './controller.js';
import { writeRevision } from './writing.js';

const specOf = ({ object }: Controller): StatefulSet['spec'] | undefined => asKind(object, STATEFUL_SET)?.spec;
export const ordinalOf = ({ name }: Pod): number => Number(name.slice(name.lastIndexOf('-') + 1));
export const isUp = (pod: Pod | undefined): boolean => pod !== undefined && pod.healthy && pod.available;

/** Mirrors pkg/controller/statefulset/stateful_set_control.go. */
export const statefulSets: WorkloadController<StatefulSet> = {
  manages: [STATEFUL_SET],
  start: (plane) => ({ sync: (controller) => syncStatefulSet(plane, controller) }),
  write: writeRevision,
  nextOrder(cluster, controller) {
    const names = new Set([...controller.pods].map(({ name }) => name));
    const start = firstOrdinal(controller);
    let ordinal = start;
    while (ordinal < start + controller.replicas - 1 && names.has(`${controller.name}-${ordinal}`)) ordinal++;
    return ordinalOrder(cluster, controller, ordinal);
  },
  numberedOrder: (cluster, controller, number) => ordinalOrder(cluster, controller, firstOrdinal(controller) + number),
  keepsOutdated: (pod) => !rollsOut(pod),
};

function firstOrdinal(controller: Controller): number {
  return specOf(controller)?.ordinals?.start ?? 0;
}

/** Whether the controller itself brings this pod up to date. */
function rollsOut(pod: Pod): boolean {
  const strategy = specOf(pod.controller)?.updateStrategy;
  return (
    strategy?.type !== 'OnDelete' &&
    ordinalOf(pod) >= firstOrdinal(pod.controller) + (strategy?.rollingUpdate?.partition ?? 0)
  );
}

interface PreparedTemplate {
  readonly template: PodTemplate;
  readonly selectsByIdentity: boolean;
}

const prepared = derived(() => new WeakMap<PodTemplate, PreparedTemplate>());

const selectingNamespaces = derived(
  () => new Map<string, boolean>(),
  ({ objects }: Cluster) => objects.versionOf('Service') + objects.versionOf('PodDisruptionBudget'),
);

function namesIdentity(selectors: object): boolean {
  const text = JSON.stringify(selectors);
  return text.includes(POD_NAME) || text.includes(POD_INDEX);
}

/** Whether a Service, a budget or another pod of the namespace picks pods by name or index. */
function isSelectedByIdentity(cluster: Cluster, namespace: string): boolean {
  const { objects, shapes } = cluster;
  const byObjects = getOrCreate(selectingNamespaces(cluster), namespace, () => {
    const selecting = [...objects.list('Service', namespace), ...objects.list('PodDisruptionBudget', namespace)];
    return namesIdentity(selecting.map(({ spec }) => spec?.selector));
  });
  return byObjects || shapes.selectByIdentity(namespace);
}

function prepare(cluster: Cluster, controller: Controller, template: PodTemplate): PreparedTemplate {
  return getOrCreate(prepared(cluster), template, () => {
    const { spec } = template;
    const claimed = new Set(specOf(controller)?.volumeClaimTemplates?.map(({ metadata }) => metadata.name));
    return {
      template: { ...template, spec: { ...spec, volumes: spec.volumes?.filter(({ name }) => !claimed.has(name)) } },
      selectsByIdentity: namesIdentity([spec.affinity, spec.topologySpreadConstraints]),
    };
  });
}

/** The order for one ordinal's pod. `previous` is the pod that last had its name. */
function ordinalOrder(cluster: Cluster, controller: Controller, ordinal: number, previous?: Pod): PodOrder | null {
  const name = `${controller.name}-${ordinal}`;
  const spec = specOf(controller);
  const isHeldBack = ordinal < firstOrdinal(controller) + (spec?.updateStrategy?.rollingUpdate?.partition ?? 0);
  const oldTemplate = isHeldBack ? controller.previousTemplate : null;
  const chosen = oldTemplate ?? controller.template;
  if (chosen === null || (isHeldBack && previous?.outdated && oldTemplate === null)) {
    const source = previous ?? controller.sample;
    return source && { controller, name, source, outdated: source.outdated };
  }

  const { template, selectsByIdentity } = prepare(cluster, controller, chosen);
  // Pods can share a shape unless some selector tells them apart by name or index.
  const identityMatters = selectsByIdentity || isSelectedByIdentity(cluster, controller.namespace);
  const claims = spec?.volumeClaimTemplates?.map((claim) => ({
    ...claim,
    metadata: { ...claim.metadata, name: `${claim.metadata.name}-${name}` },
  }));
  const source = identityMatters ? withLabels(template, { [POD_NAME]: name, [POD_INDEX]: String(ordinal) }) : template;
  return { controller, name, source, claims, outdated: oldTemplate !== null };
}

/** A pod is made again only when its object is gone. Under OrderedReady, each step waits for all lower ordinals. */
function syncStatefulSet(plane: ControlPlane, controller: Controller): void {
  const { api, cluster, vacancies } = plane;
  const inTurn = specOf(controller)?.podManagementPolicy !== 'Parallel';
  const start = firstOrdinal(controller);
  const end = start + controller.replicas;
  const pods = new Map<number, Pod>();
  for (const pod of controller.pods) pods.set(ordinalOf(pod), pod);

  for (let ordinal = start; ordinal < end; ordinal++) {
    const pod = pods.get(ordinal);
    if (pod?.finished) api.deletePod(pod, 'CONTROLLER');
    if (pod === undefined) {
      const previous = vacancies.of(controller.workload).find((old) => ordinalOf(old) === ordinal);
      const order = ordinalOrder(cluster, controller, ordinal, previous);
      if (order === null || api.createPod(order) === null) return;
    }
    if (inTurn && !isUp(pod)) return;
  }

  const highestFirst = [...pods].sort(([a], [b]) => b - a);
  for (const [ordinal, pod] of highestFirst) {
    if (ordinal >= start && ordinal < end) continue;
    if (!pod.terminating) api.deletePod(pod, 'CONTROLLER');
    if (inTurn) return;
  }

  warnAboutRecreate(plane, controller);
  const inRange = Array.from({ length: end - start }, (_, i) => pods.get(end - 1 - i));
  if (cluster.rules.obeysMaxUnavailable) updateWithinBudget(plane, controller, inRange);
  else updateOneByOne(plane, controller, inRange);
}

/** Each ordinal's pod, from the highest down; undefined where it has only just been created. */
type Replicas = readonly (Pod | undefined)[];

function updateOneByOne(plane: ControlPlane, controller: Controller, replicas: Replicas): void {
  for (const pod of replicas) {
    if (pod === undefined || !rollsOut(pod)) return;
    if (pod.outdated && !pod.terminating) {
      warnAboutMaxUnavailable(plane, controller);
      plane.api.deletePod(pod, 'CONTROLLER');
      return;
    }
    if (!isUp(pod)) return;
  }
}

/** Before v1.37, broken pods use up the budget like any other, so the rollout that would mend them may never start. */
function updateWithinBudget({ api, cluster }: ControlPlane, controller: Controller, replicas: Replicas): void {
  const spec = specOf(controller);
  const budget = Math.max(0, maxUnavailableOf(spec, controller.replicas) - countOf(replicas, (pod) => !isUp(pod)));
  const outdated = replicas.flatMap((pod) => (pod?.outdated && !pod.terminating && rollsOut(pod) ? pod : []));
  const doomed = cluster.rules.replacesUnavailableFirst
    ? [...outdated.filter((pod) => !isUp(pod)), ...outdated.filter(isUp).slice(0, budget)]
    : outdated.slice(0, budget);
  for (const pod of doomed) api.deletePod(pod, 'CONTROLLER');
}

function warnAboutRecreate({ session }: ControlPlane, controller: Controller): void {
  if (specOf(controller)?.updateStrategy?.type !== 'Recreate') return;
  if (![...controller.pods].some(({ outdated }) => outdated)) return;
  const message =
    'Its strategy, Recreate, is off by default in Kubernetes. Its pods are taken to roll, not to stop at once.';
  session.warnings.add('STRATEGY_NOT_MODELLED', describeWorkload(controller.workload.ref), message);
}

function warnAboutMaxUnavailable({ session, cluster }: ControlPlane, controller: Controller): void {
  const isSaid = cluster.settings.featureGates?.['MaxUnavailableStatefulSet'] !== undefined;
  if (isSaid || maxUnavailableOf(specOf(controller), controller.replicas) === 1) return;
  const message = `Its maxUnavailable needs the gate MaxUnavailableStatefulSet, which this release leaves off, so its pods are updated one at a time. The setting featureGates can say otherwise.`;
  session.warnings.add('MAX_UNAVAILABLE_NOT_MODELLED', describeWorkload(controller.workload.ref), message);
}
