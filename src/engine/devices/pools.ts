// Mirrors structured/internal/incubating/pools_incubating.go in k8s.io/dynamic-resource-allocation.
import { compareText, groupBy } from '../base/collections.js';
import type { DeviceReach, SliceSpec } from '../kubernetes/index.js';
import { type LabelledNode, matchesNodeSelector } from '../kubernetes/selectors.js';
import { counterAmounts, type Device, deviceId, type Pool } from './device.js';

const BARRING_EFFECTS = new Set(['NoSchedule', 'NoExecute']);

export function poolId({ driver = '', pool }: SliceSpec): string {
  return `${driver}/${pool?.name ?? ''}`;
}

export function reaches({ nodeName, nodeSelector, allNodes }: DeviceReach, node: LabelledNode): boolean {
  if (nodeName) return nodeName === node.name;
  return nodeSelector ? matchesNodeSelector(nodeSelector, node) : allNodes === true;
}

export function newest(slices: readonly SliceSpec[]): SliceSpec[] {
  const generation = slices.reduce((highest, { pool }) => Math.max(highest, pool?.generation ?? 0), 0);
  return slices.filter(({ pool }) => (pool?.generation ?? 0) === generation);
}

export function devicesIn(slice: SliceSpec): Device[] {
  const [driver, pool] = [slice.driver ?? '', slice.pool?.name ?? ''];
  return (slice.devices ?? []).map((listed) => {
    const { name } = listed;
    const fields = listed.basic ?? listed;
    const draws = fields.consumesCounters?.flatMap(({ counterSet, counters }) => counterAmounts(counterSet, counters));
    return {
      id: deviceId({ driver, pool, device: name }),
      driver,
      pool,
      name,
      fields,
      reach: slice.perDeviceNodeSelection ? fields : slice,
      taints: fields.taints?.filter(({ effect }) => BARRING_EFFECTS.has(effect)) ?? [],
      draws: new Map(draws),
    };
  });
}

function repeated(names: readonly string[]): string | undefined {
  return [...groupBy(names, (name) => name)].find(([, same]) => same.length > 1)?.[0];
}

/** The pool that these slices make, all of one generation. */
export function poolOf(slices: readonly SliceSpec[], members: readonly Device[]): Pool {
  const [{ driver = '', pool } = {}] = slices;
  const sets = slices.flatMap(({ sharedCounters = [] }) => sharedCounters);
  const counters = new Map(sets.flatMap((set) => counterAmounts(set.name, set.counters)));
  const faults = Object.entries({
    'duplicate device name': repeated(members.map(({ name }) => name)),
    'duplicate counter set name': repeated(sets.map(({ name }) => name)),
    'unknown counter': members.flatMap(({ draws }) => [...draws.keys()]).find((name) => !counters.has(name)),
  }).flatMap(([fault, name]) => (name === undefined ? [] : `${fault} ${name}`));
  return {
    id: poolId({ driver, pool }),
    driver,
    name: pool?.name ?? '',
    devices: members,
    members,
    counters,
    isIncomplete: slices.length !== (pool?.resourceSliceCount ?? slices.length),
    fault: faults[0] ?? null,
  };
}

/** The order of v1.36. Before that it is arbitrary, and so this one is as lawful as any. */
export function inOrderOfTrying(a: Pool, b: Pool): number {
  const waits = ({ devices }: Pool): number => Number(devices.some(({ fields }) => fields.bindingConditions?.length));
  return waits(a) - waits(b) || compareText(a.driver, b.driver) || compareText(a.name, b.name);
}
