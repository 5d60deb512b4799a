// Mirrors PodRequests in k8s.io/component-helpers/resource/helpers.go.
import { formatQuantity, milli } from '../base/quantity.js';
import type { Container, ContainerStatus, PodObject, PodSpec, PodStatus, ResourceList } from '../kubernetes/index.js';
import { type Amounts, amountsOf, containerTotal, isPodLevelResource, isSidecar } from '../model/requests.js';
import type { VersionRules } from '../model/version-rules.js';

type Lists = readonly (ResourceList | undefined)[];

/** While a pod is resized in place, it holds the larger of what it asks for and what it has. */
export function withResizedRequests({ spec, status }: PodObject, rules: VersionRules): PodSpec {
  if (!rules.resizesInPlace || !spec.nodeName || status === undefined) return spec;
  const resized = rules.resizesByPodTotals ? byTotals(spec, status, rules) : byContainer(spec, status);
  const asked = spec.resources?.requests;
  if (!rules.resizesPodLevel || asked === undefined || status.resources === undefined) return resized;
  const held = heldOf(asked, [status.resources.requests, status.allocatedResources], status);
  if (held === asked) return resized;
  const own = Object.keys(asked).map((name) => [name, held[name] ?? '0'] as const);
  return withPodLevel(resized, Object.fromEntries(own));
}

/** A resize that the node can never grant does not count. */
function isInfeasible({ conditions }: PodStatus): boolean {
  return conditions?.some(({ type, reason }) => type === 'PodResizePending' && reason === 'Infeasible') ?? false;
}

/** `asked` itself, where that is all that is held. */
function heldOf<Asked extends ResourceList | undefined>(
  asked: Asked,
  granted: Lists,
  status: PodStatus,
): Asked | ResourceList {
  if (isInfeasible(status)) return largest(granted);
  return granted.every((list) => isWithin(list, asked)) ? asked : largest([asked, ...granted]);
}

/** The spec with other requests for its containers; the spec itself where none differs. */
function withRequests(
  spec: PodSpec,
  status: PodStatus,
  requestsOf: (container: Container, actual: ContainerStatus, hasEnded: boolean) => ResourceList | undefined,
): PodSpec {
  const resize = (container: Container, statuses: PodStatus['containerStatuses'], hasEnded: boolean): Container => {
    const actual = statuses?.find(({ name }) => name === container.name);
    const requests = actual && requestsOf(container, actual, hasEnded);
    if (requests === undefined || requests === container.resources?.requests) return container;
    return { ...container, resources: { ...container.resources, requests } };
  };
  const containers = spec.containers.map((container) => resize(container, status.containerStatuses, false));
  const initContainers = spec.initContainers?.map((container) =>
    resize(container, status.initContainerStatuses, !isSidecar(container)),
  );
  const unchanged =
    containers.every((container, i) => container === spec.containers[i]) &&
    (initContainers ?? []).every((container, i) => container === spec.initContainers?.[i]);
  return unchanged ? spec : { ...spec, containers, initContainers };
}

function byContainer(spec: PodSpec, status: PodStatus): PodSpec {
  return withRequests(spec, status, ({ resources }, actual, hasEnded) =>
    actual.resources === undefined || hasEnded
      ? undefined
      : heldOf(resources?.requests, [actual.resources.requests, actual.allocatedResources], status),
  );
}

/**
 * The largest of the totals that are asked for, allocated and in force, written as pod-level requests. Where one
 * container goes from 1 CPU to 2 and another from 2 to 1, the pod holds 3, and `byContainer` says 4.
 */
function byTotals(spec: PodSpec, status: PodStatus, rules: VersionRules): PodSpec {
  const infeasible = isInfeasible(status);
  const totalOf = (read: (actual: ContainerStatus) => ResourceList | undefined): Amounts | null => {
    const granted = withRequests(spec, status, ({ resources }, actual) =>
      !infeasible && isSame(read(actual), resources?.requests) ? undefined : read(actual),
    );
    return granted === spec && !infeasible ? null : containerTotal(granted, 'requests');
  };
  const { allocatedResources: allocated, resources: { requests: inForce } = {} } = status;
  const granted =
    rules.resizesPodLevel && allocated && inForce
      ? [amountsOf(allocated), amountsOf(inForce)]
      : [totalOf((it) => it.allocatedResources), totalOf((it) => it.resources?.requests ?? it.allocatedResources)];
  if (granted.every((total) => total === null)) return spec;

  const asked = containerTotal(spec, 'requests');
  const totals = [...granted.map((total) => total ?? asked), ...(infeasible ? [] : [asked])];
  const changed = ['cpu', 'memory'].flatMap((name) => {
    const held = totals.map((total) => total.get(name) ?? 0n).reduce((a, b) => (a > b ? a : b));
    const isKept = held === (asked.get(name) ?? 0n) || spec.resources?.requests?.[name] !== undefined;
    return isKept ? [] : [[name, formatQuantity(held, 'decimal')] as const];
  });
  return changed.length === 0 ? spec : withPodLevel(spec, Object.fromEntries(changed));
}

function withPodLevel(spec: PodSpec, requests: ResourceList): PodSpec {
  const counted = Object.entries(requests).filter(([name]) => isPodLevelResource(name));
  return {
    ...spec,
    resources: { ...spec.resources, requests: { ...spec.resources?.requests, ...Object.fromEntries(counted) } },
  };
}

function isWithin(list: ResourceList | undefined, bound: ResourceList | undefined): boolean {
  for (const name in list) if (list[name] !== bound?.[name] && milli(list[name]) > milli(bound?.[name])) return false;
  return true;
}

function isSame(a: ResourceList | undefined, b: ResourceList | undefined): boolean {
  return isWithin(a, b) && isWithin(b, a);
}

function largest(lists: Lists): ResourceList {
  const entries = lists.flatMap((list) => Object.entries(list ?? {}));
  return Object.fromEntries(entries.sort(([, a], [, b]) => Number(milli(a) - milli(b))));
}
