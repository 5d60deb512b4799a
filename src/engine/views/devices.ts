import { compareText, countOf, getOrCreate, groupBy } from '../base/collections.js';
import type { DeviceRow } from '../contract/capacity.js';
import { amountOf, capacitiesOf, type Device, modelOf, type Pool } from '../devices/device.js';
import { Supply } from '../devices/offers.js';
import { needsDevices } from '../devices/reserving.js';
import { compiled } from '../devices/selectors.js';
import { hasCountersFor } from '../devices/sharing.js';
import type { Cluster } from '../model/cluster.js';
import type { ClusterNode } from '../model/node.js';
import { byGroup, groupOf, type Grouping } from './totals.js';

type State = 'ALLOCATED' | 'BLOCKED' | 'FREE' | 'STRANDED';

/** Whether a node has room for the least that the cluster's pods with devices request, or without such pods for any. */
function roomTest(cluster: Cluster): (node: ClusterNode) => boolean {
  const { all, resources } = cluster.nodes;
  const users = all.flatMap(({ pods }) => pods.filter((pod) => !pod.belongsToNode && needsDevices(pod, cluster)));
  const least = (name: string): number =>
    users.reduce((low, { shape }) => Math.min(low, Math.max(1, shape.request(name))), users.length > 0 ? Infinity : 1);
  const needs = ['cpu', 'memory'].map((name) => ({ resource: resources.get(name), amount: least(name) }));
  return (node) =>
    node.pods.length < resources.slots.allocatable.at(node) &&
    needs.every(({ resource, amount }) => resource.free(node) >= amount);
}

/** A device that serves several requests is allocated only once one of its capacities is used up. */
function isTaken(supply: Supply, device: Device): boolean {
  const uses = supply.usesOf(device);
  if (uses.length === 0 || !supply.isShared(device)) return uses.length > 0;
  return capacitiesOf(device).some(
    ([name, { value }]) =>
      uses.reduce((sum, use) => sum + amountOf(use.consumedCapacity?.[name]), 0n) >= amountOf(value),
  );
}

function stateOf(supply: Supply, pool: Pool, device: Device, hasRoom: boolean): State {
  if (isTaken(supply, device)) return 'ALLOCATED';
  const overlaps = !hasCountersFor(pool, device, (other) => supply.usesOf(other).length > 0);
  const isUnsound = pool.fault !== null || (pool.isIncomplete && supply.cluster.rules.skipsUnsoundPools);
  if (overlaps || isUnsound || device.taints.length > 0) return 'BLOCKED';
  return hasRoom ? 'FREE' : 'STRANDED';
}

/** Each device that the nodes can use, once. One that is attached to several is stranded only if it is on them all. */
function statesOn(
  cluster: Cluster,
  nodes: readonly ClusterNode[],
  hasRoom: (node: ClusterNode) => boolean,
): Map<Device, State> {
  const states = new Map<Device, State>();
  for (const node of nodes) {
    const supply = new Supply(cluster, node);
    for (const pool of supply.pools)
      for (const device of pool.devices)
        if ((states.get(device) ?? 'STRANDED') === 'STRANDED')
          states.set(device, stateOf(supply, pool, device, hasRoom(node)));
  }
  return states;
}

export function deviceRowsOf(cluster: Cluster, nodes: readonly ClusterNode[], grouping: Grouping): DeviceRow[] {
  if (!cluster.objects.has('ResourceSlice') || grouping.by === 'NAMESPACE') return [];
  const hasRoom = roomTest(cluster);
  const classes = cluster.objects
    .list('DeviceClass')
    .map(({ metadata, spec }) => ({ name: metadata.name, selectors: compiled(cluster, spec?.selectors) }));
  const rows = [...groupBy(nodes, (node) => groupOf(cluster, node, grouping))].flatMap(([group, members]) => {
    const kinds = new Map<string, Pick<DeviceRow, 'deviceClass' | 'driver' | 'model'> & { states: State[] }>();
    for (const [device, state] of statesOn(cluster, members, hasRoom)) {
      const own = classes.filter(({ selectors }) => selectors.every((selector) => selector.test(device) === true));
      for (const deviceClass of own.length > 0 ? own.map(({ name }) => name) : [null]) {
        const kind = { deviceClass, driver: device.driver, model: modelOf(device) };
        getOrCreate(kinds, JSON.stringify(kind), () => ({ ...kind, states: [] })).states.push(state);
      }
    }
    return [...kinds]
      .sort(([a], [b]) => compareText(a, b))
      .map(([, { states, ...kind }]): DeviceRow => {
        const count = (...wanted: State[]): number => countOf(states, (state) => wanted.includes(state));
        const [allocated, blocked, stranded] = [count('ALLOCATED'), count('BLOCKED'), count('STRANDED')];
        return { group, ...kind, total: states.length, allocated, blocked, free: count('FREE', 'STRANDED'), stranded };
      });
  });
  return rows.sort(byGroup);
}
