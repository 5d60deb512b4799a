import type { Container, ContainerStatus, PodObject, PodSpec, ResourceList } from '../kubernetes/index.js';
import { milli } from '../base/quantity.js';
import { isSidecar } from '../model/requests.js';
import { requiredNodeAffinity } from '../kubernetes/selectors.js';

/** While a pod is resized in place, it holds the larger of what it asks for and what it has. */
export function withResizedRequests({ spec, status }: PodObject): PodSpec {
  if (status === undefined) return spec;
  const infeasible =
    status.conditions?.some(({ type, reason }) => type === 'PodResizePending' && reason === 'Infeasible') ?? false;
  const resize = (container: Container, statuses: readonly ContainerStatus[] | undefined): Container => {
    const actual = statuses?.find(({ name }) => name === container.name);
    if (actual?.resources === undefined) return container;
    const asked = container.resources?.requests;
    const held = [actual.resources.requests, actual.allocatedResources];
    if (!infeasible && held.every((list) => isWithin(list, asked))) return container;
    return {
      ...container,
      resources: { ...container.resources, requests: largest(infeasible ? held : [asked, ...held]) },
    };
  };
  const containers = spec.containers.map((container) => resize(container, status.containerStatuses));
  const initContainers = spec.initContainers?.map((container) =>
    isSidecar(container) ? resize(container, status.initContainerStatuses) : container,
  );
  const unchanged =
    containers.every((container, i) => container === spec.containers[i]) &&
    (initContainers ?? []).every((container, i) => container === spec.initContainers?.[i]);
  return unchanged ? spec : { ...spec, containers, initContainers };
}

function isWithin(list: ResourceList | undefined, bound: ResourceList | undefined): boolean {
  for (const name in list) if (list[name] !== bound?.[name] && milli(list[name]) > milli(bound?.[name])) return false;
  return true;
}

function largest(lists: readonly (ResourceList | undefined)[]): ResourceList {
  const entries = lists.flatMap((list) => Object.entries(list ?? {}));
  return Object.fromEntries(entries.sort(([, a], [, b]) => Number(milli(a) - milli(b))));
}

/** The node that a DaemonSet has written into its pod's affinity. */
export function pinnedNodeOf(spec: PodSpec): string | undefined {
  return requiredNodeAffinity(spec)?.nodeSelectorTerms?.[0]?.matchFields?.[0]?.values?.[0];
}

/** A DaemonSet replaces the required node affinity by a node's name, which the engine keeps on the pod, not the shape. */
export function withoutRequiredNodeAffinity(spec: PodSpec): PodSpec {
  const { affinity } = spec;
  if (requiredNodeAffinity(spec) === undefined) return spec;
  const nodeAffinity = { ...affinity?.nodeAffinity, requiredDuringSchedulingIgnoredDuringExecution: undefined };
  return { ...spec, affinity: { ...affinity, nodeAffinity } };
}
