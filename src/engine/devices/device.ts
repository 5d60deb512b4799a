import { parseQuantity } from '../base/quantity.js';
import type {
  AllocatedDevice,
  Counters,
  DeviceAttribute,
  DeviceCapacity,
  DeviceFields,
  DeviceQuantity,
  DeviceReach,
} from '../kubernetes/index.js';
import type { Amounts } from '../model/requests.js';

/** The slices of one driver and name, as one node sees them. */
export interface Pool {
  readonly id: string;
  readonly driver: string;
  readonly name: string;
  /** Those that reach the node, in the order in which they are tried. */
  readonly devices: readonly Device[];
  /** All of them, since those of other nodes draw on the same counters. */
  readonly members: readonly Device[];
  /** By `set/counter`. */
  readonly counters: Amounts;
  readonly isIncomplete: boolean;
  /** Why it is invalid. */
  readonly fault: string | null;
}

export interface Device {
  readonly id: string;
  readonly driver: string;
  readonly pool: string;
  readonly name: string;
  /** The copy of a device on a new node has the same object here, and so shares its selectors' results. */
  readonly fields: DeviceFields;
  readonly reach: DeviceReach;
  /** Those that keep a request away. */
  readonly taints: NonNullable<DeviceFields['taints']>;
  /** What it takes of its pool's counters. */
  readonly draws: Amounts;
}

export function deviceId({ driver, pool, device }: Pick<AllocatedDevice, 'driver' | 'pool' | 'device'>): string {
  return `${driver}/${pool}/${device}`;
}

/** In thousandths. */
export function amountOf(quantity: DeviceQuantity | undefined): bigint {
  return parseQuantity(String(quantity ?? 0)) ?? 0n;
}

export function counterAmounts(set: string, counters: Counters = {}): [string, bigint][] {
  return Object.entries(counters).map(([name, { value }]) => [`${set}/${name}`, amountOf(value)]);
}

/** A name without a domain belongs to the driver's. */
export function qualified(driver: string, name: string): string {
  return name.includes('/') ? name : `${driver}/${name}`;
}

export function attributeOf({ driver, fields }: Device, name: string): DeviceAttribute | undefined {
  return Object.entries(fields.attributes ?? {}).find(([key]) => qualified(driver, key) === name)?.[1];
}

export function capacitiesOf({ fields }: Device): [name: string, capacity: DeviceCapacity][] {
  return Object.entries(fields.capacity ?? {}).map(([name, it]) => [name, typeof it === 'object' ? it : { value: it }]);
}

/** Kubernetes has no standard attribute for it. These are the ones that drivers use. */
const MODEL_ATTRIBUTES = ['productName', 'model', 'product'];

export function modelOf(device: Device): string | null {
  const text = (name: string): string[] => [attributeOf(device, qualified(device.driver, name))?.string ?? []].flat();
  const [model] = MODEL_ATTRIBUTES.flatMap(text);
  return model === undefined ? null : [model, ...text('profile')].join(' ');
}
