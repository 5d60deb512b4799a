import type { Container } from '../../kubernetes/index.js';
import type { PodShape } from '../../model/pod-shape.js';
import { formatQuantity, milli } from '../../base/quantity.js';
import { allContainers, isExtendedResource, isSidecar, toUnits } from '../../model/requests.js';
import { kindOf } from '../../model/workload-kinds/index.js';
import { type Edit, isWritten } from '../fixes/edits.js';
import { type ResourceHolder, resourceHolders, type Subject } from './subject.js';

const MEBIBYTE = 2 ** 20;

/** The least by which a proposed request moves, in the scheduler's units. */
export function grainOf(resource: string): number {
  return resource === 'cpu' || isExtendedResource(resource) ? 1 : MEBIBYTE;
}

export function spell(resource: string, units: number): string {
  const thousandths = BigInt(units) * (resource === 'cpu' ? 1n : 1000n);
  return formatQuantity(thousandths, grainOf(resource) === 1 ? 'decimal' : 'binary');
}

/**
 * The least that is worth proposing for the whole pod. A program with half the memory or devices that its authors asked
 * for may still run, and with a quarter of the CPU it only runs slowly. A deeper cut fits, and helps no one.
 */
export function leastSensible({ spec }: Subject, shape: PodShape, resource: string): number {
  const own = new Set(allContainers(spec).map(({ name }) => name));
  const running = [...(shape.spec.initContainers?.filter(isSidecar) ?? []), ...shape.spec.containers];
  const injected = running.filter(({ name }) => !own.has(name)).map(({ resources }) => resources?.requests);
  const given = [shape.spec.overhead, ...injected].reduce(
    (sum, it) => sum + toUnits(resource, milli(it?.[resource])),
    0,
  );
  return given + (shape.request(resource) - given) / (resource === 'cpu' ? 4 : 2);
}

/**
 * Edits that bring the whole pod's request down to `target`. The running containers shrink in proportion, and an init
 * container only if it is above the target by itself. Injected sidecars, an operator's and overhead stay as they are.
 */
export function lowering(subject: Subject, shape: PodShape, resource: string, target: number): Edit[] {
  const { spec, object } = subject;
  const holders = resourceHolders(spec).filter(({ path }) =>
    isWritten(subject, [...kindOf(object).podSpecPath, ...path]),
  );
  const unitsOf = (text: string | undefined): number => toUnits(resource, milli(text));
  const admitted = new Map(allContainers(shape.spec).map((container) => [container.name, container]));
  const requestOf = ({ name }: Container): number => unitsOf(admitted.get(name)?.resources?.requests?.[resource]);
  const sum = (containers: readonly Container[] = []): number =>
    containers.reduce((total, container) => total + requestOf(container), 0);
  const runningIn = ({ containers, initContainers = [] }: typeof spec): Container[] => [
    ...initContainers.filter(isSidecar),
    ...containers,
  ];

  const room = target - unitsOf(shape.spec.overhead?.[resource]);
  const running = runningIn(spec).filter((it) => holders.some(({ container }) => container === it));
  const injected = sum(runningIn(shape.spec)) - sum(running);
  const scaledDown = (units: number): number => Math.floor((units * (room - injected)) / sum(running));
  const initRoom = room - sum(shape.spec.initContainers?.filter(isSidecar));

  const set = ({ path, resources }: ResourceHolder, before: number, after: number): Edit[] => {
    if (before === 0 || after >= before) return [];
    const grain = grainOf(resource);
    const text = spell(resource, Math.max(1, Math.floor(after / grain)) * grain);
    const limitFollows =
      resources.limits?.[resource] !== undefined && !/^(cpu|memory|ephemeral-storage)$/.test(resource);
    return (limitFollows ? ['requests', 'limits'] : ['requests']).map((side) => [[...path, side, resource], text]);
  };
  return holders.flatMap((holder) => {
    const { container } = holder;
    if (container === null) return set(holder, unitsOf(shape.spec.resources?.requests?.[resource]), room);
    const before = requestOf(container);
    return set(holder, before, running.includes(container) ? scaledDown(before) : initRoom);
  });
}
