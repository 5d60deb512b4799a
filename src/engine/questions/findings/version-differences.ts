// What a workload's spec and pods mean under a release's rules. Two releases differ for it where their words do.
import { countOf } from '../../base/collections.js';
import type { Container } from '../../kubernetes/index.js';
import { TOPOLOGY_LABELS } from '../../kubernetes/labels.js';
import { selectsBy } from '../../kubernetes/selectors.js';
import { budgetsCovering } from '../../model/budgets.js';
import type { Cluster } from '../../model/cluster.js';
import type { PodShape } from '../../model/pod-shape.js';
import { allContainers, isSidecar } from '../../model/requests.js';
import type { VersionRules } from '../../model/version-rules.js';
import { maxUnavailableOf, STATEFUL_SET } from '../../model/workload-kinds/stateful-set.js';
import { asKind } from '../../model/workload-kinds/workload-kind.js';
import type { Workload } from '../../model/workload.js';

interface Subject {
  readonly cluster: Cluster;
  readonly workload: Workload;
  /** That of one of its pods. */
  readonly shape: PodShape;
}

/** Null where the workload has nothing that the difference bears on. */
type Difference = (subject: Subject) => ((rules: VersionRules) => string) | null;

const rollingUpdate: Difference = ({ workload: { object, current, pods } }) => {
  const spec = asKind(object, STATEFUL_SET)?.spec;
  if (spec === undefined || current === null || spec.updateStrategy?.type === 'OnDelete') return null;
  const most = Math.min(maxUnavailableOf(spec, current.replicas), Math.max(1, current.replicas));
  const isBroken = spec.podManagementPolicy === 'Parallel' && countOf(pods, (pod) => pod.active && !pod.ready) >= most;
  return ({ obeysMaxUnavailable, replacesUnavailableFirst }) => {
    if (obeysMaxUnavailable && isBroken && !replacesUnavailableFirst)
      return 'a rollout cannot start, since pods that are not Ready use up its maxUnavailable';
    return `a rollout takes down ${obeysMaxUnavailable && most > 1 ? `${most} pods` : 'one pod'} at a time`;
  };
};

const podLevelResources: Difference = ({ workload }) => {
  const spec = workload.current?.template?.spec;
  if (spec?.resources === undefined) return null;
  const { limits = {} } = spec.resources;
  const gained = ['cpu', 'memory'].filter(
    (name) => !(name in limits) && allContainers(spec).every(({ resources }) => resources?.limits?.[name]),
  );
  return ({ hasPodLevelResources, defaultsPodLevelLast }) => {
    if (!hasPodLevelResources) return 'its pod-level resources are dropped';
    return defaultsPodLevelLast && gained.length > 0
      ? `its new pods get a pod-level limit on ${gained.join(' and ')}, which quotas count`
      : 'its pod-level limits stand as written';
  };
};

const holdsPort = (container: Container): boolean =>
  isSidecar(container) && (container.ports ?? []).some(({ hostPort }) => hostPort);

const sidecarPorts: Difference = ({ shape }) =>
  shape.spec.initContainers?.some(holdsPort)
    ? ({ countsSidecarPorts }) =>
        `the scheduler ${countsSidecarPorts ? 'counts' : 'overlooks'} its sidecars' host ports`
    : null;

const topologyLabels: Difference = ({ cluster, shape }) => {
  const selectors = [
    ...[...shape.terms, ...(shape.spec.topologySpreadConstraints ?? [])].map(({ labelSelector }) => labelSelector),
    ...budgetsCovering(cluster, shape).map(({ spec }) => spec?.selector),
  ];
  if (!selectors.some((selector) => selectsBy(selector, TOPOLOGY_LABELS))) return null;
  return ({ copiesTopologyLabels }) =>
    `its selectors on zone or region labels see ${copiesTopologyLabels ? "those of each new pod's node" : 'only those in templates'}`;
};

export const DIFFERENCES: readonly Difference[] = [rollingUpdate, podLevelResources, sidecarPorts, topologyLabels];
