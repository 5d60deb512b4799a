import type { Container, PodSpec, ResourceList } from '../kubernetes/index.js';
import { divideUp, milli } from '../base/quantity.js';

/** Exact amounts by resource name, in thousandths. */
export type Amounts = Map<string, bigint>;

/** What a container that names no CPU or memory counts as in NodeResourcesFit's score. */
export const SCORING_DEFAULTS: ResourceList = { cpu: '100m', memory: '200Mi' };

export function amountsOf(list: ResourceList | undefined): Amounts {
  const amounts: Amounts = new Map();
  for (const name in list) amounts.set(name, milli(list[name]));
  return amounts;
}

function addTo(total: Amounts, more: Amounts): Amounts {
  for (const [name, amount] of more) total.set(name, (total.get(name) ?? 0n) + amount);
  return total;
}

function raiseTo(total: Amounts, floor: Amounts): Amounts {
  for (const [name, amount] of floor) if (amount >= (total.get(name) ?? 0n)) total.set(name, amount);
  return total;
}

export function isSidecar(initContainer: Container): boolean {
  return initContainer.restartPolicy === 'Always';
}

export function allContainers({ initContainers = [], containers }: PodSpec): Container[] {
  return [...initContainers, ...containers];
}

export function isPodLevelResource(name: string): boolean {
  return name === 'cpu' || name === 'memory' || name.startsWith('hugepages-');
}

/** A name with a domain other than Kubernetes' own, such as `nvidia.com/gpu`. */
export function isExtendedResource(name: string): boolean {
  return name.includes('/') && !name.includes('kubernetes.io/');
}

/** The most that the containers need at one time: while all run, or while an init container runs beside earlier sidecars. */
export function containerTotal(spec: PodSpec, side: 'requests' | 'limits', defaults?: ResourceList): Amounts {
  const read = ({ resources }: Container): Amounts =>
    amountsOf(defaults ? { ...defaults, ...resources?.[side] } : resources?.[side]);
  const steady: Amounts = new Map();
  for (const container of spec.containers) addTo(steady, read(container));
  if (spec.initContainers === undefined) return steady;

  const sidecars: Amounts = new Map();
  const peak: Amounts = new Map();
  for (const container of spec.initContainers) {
    if (isSidecar(container)) addTo(sidecars, read(container));
    else raiseTo(peak, addTo(read(container), sidecars));
  }
  return raiseTo(addTo(steady, sidecars), peak);
}

function withPodLevel(total: Amounts, podLevel: ResourceList | undefined): Amounts {
  for (const name in podLevel) if (isPodLevelResource(name)) total.set(name, milli(podLevel[name]));
  return total;
}

export function podRequests(spec: PodSpec, defaults?: ResourceList): Amounts {
  const total = withPodLevel(containerTotal(spec, 'requests', defaults), spec.resources?.requests);
  return spec.overhead ? addTo(total, amountsOf(spec.overhead)) : total;
}

export function podLimits(spec: PodSpec): Amounts {
  const total = withPodLevel(containerTotal(spec, 'limits'), spec.resources?.limits);
  return addTo(total, new Map([...amountsOf(spec.overhead)].filter(([name]) => total.get(name))));
}

/** What a pod that is already on a node weighs in NodeResourcesFit's score. */
export function scoringRequests(spec: PodSpec, requests: Amounts, defaultsEachContainer: boolean): Amounts {
  if (!defaultsEachContainer) return scoringRequestsByPhase(spec);
  const namesBoth = ({ resources }: Container): boolean =>
    resources?.requests?.cpu !== undefined && resources.requests.memory !== undefined;
  if (allContainers(spec).every(namesBoth)) return requests;
  const hasPodLevel = Object.keys(spec.resources?.requests ?? {}).some(isPodLevelResource);
  const defaults = Object.entries(SCORING_DEFAULTS).filter(([name]) => !hasPodLevel || !requests.has(name));
  return podRequests(spec, Object.fromEntries(defaults));
}

function scoringRequestsByPhase({ containers, initContainers = [], overhead }: PodSpec): Amounts {
  const withDefaults = (amounts: Amounts): Amounts => new Map([...amountsOf(SCORING_DEFAULTS), ...amounts]);
  const total: Amounts = new Map();
  for (const { resources } of containers) addTo(total, withDefaults(amountsOf(resources?.requests)));
  const sidecars: Amounts = new Map();
  for (const container of initContainers) {
    const own = amountsOf(container.resources?.requests);
    raiseTo(total, withDefaults(isSidecar(container) ? addTo(sidecars, own) : addTo(own, sidecars)));
  }
  return addTo(total, amountsOf(overhead));
}

/** The scheduler's units: millicores for CPU, and whole units, rounded up, for the rest. */
export function toUnits(resource: string, thousandths: bigint | undefined = 0n): number {
  return Number(resource === 'cpu' ? thousandths : divideUp(thousandths, 1000n));
}

/** The API's units: cores for CPU, and the scheduler's for the rest. */
export function toApiUnits(resource: string, units: number): number {
  return resource === 'cpu' ? units / 1000 : units;
}

const BYTE_UNITS = ['', 'Ki', 'Mi', 'Gi', 'Ti', 'Pi', 'Ei'];

/** An amount in the scheduler's units, for people: `0.4` cores, `1.5Gi`. */
export function formatUnits(resource: string, units: number): string {
  const inBytes = resource === 'memory' || resource.endsWith('storage') || resource.startsWith('hugepages-');
  if (!inBytes) return String(toApiUnits(resource, units));
  const step = Math.min(BYTE_UNITS.length - 1, Math.floor(Math.log2(Math.max(1, units)) / 10));
  return `${Math.round((units / 1024 ** step) * 100) / 100}${BYTE_UNITS[step] ?? ''}`;
}
