// Devices that share: partitions draw on common counters, and one device can serve several requests.
// Mirrors allocator_incubating.go and consumable_capacity.go in k8s.io/dynamic-resource-allocation/structured.
import { divideUp, formatOf, formatQuantity } from '../base/quantity.js';
import type { AllocatedDevice, DeviceCapacity } from '../kubernetes/index.js';
import { amountOf, capacitiesOf, type Device, type Pool, qualified } from './device.js';
import type { Option } from './requests.js';

type Consumed = NonNullable<AllocatedDevice['consumedCapacity']>;

/** What a request for `asked` takes; null if the policy refuses it. In steps of 8Gi, 9Gi takes 16Gi. */
function roundedUp({ value, requestPolicy = {} }: DeviceCapacity, asked: bigint | undefined): bigint | null {
  const { validRange, validValues } = requestPolicy;
  if (asked === undefined) return amountOf(requestPolicy.default ?? value);
  if (validValues?.length) return validValues.map(amountOf).find((valid) => valid >= asked) ?? null;
  if (validRange === undefined) return asked;
  const [min, step] = [amountOf(validRange.min), amountOf(validRange.step)];
  const stepped = step > 0n && asked > min ? min + divideUp(asked - min, step) * step : asked;
  const amount = stepped < min ? min : stepped;
  return validRange.max !== undefined && amount > amountOf(validRange.max) ? null : amount;
}

/** What the option would take of each of the device's capacities; null if even an unused device cannot give that. */
export function consumptionOf(device: Device, option: Option): Consumed | null {
  const isShared = device.fields.allowMultipleAllocations === true;
  if (!isShared && option.capacity.size === 0) return {};
  const asked = new Map([...option.capacity].map(([name, amount]) => [qualified(device.driver, name), amount]));
  const consumed: [string, string][] = [];
  for (const [name, capacity] of capacitiesOf(device)) {
    const key = qualified(device.driver, name);
    const amount = isShared ? roundedUp(capacity, asked.get(key)) : (asked.get(key) ?? 0n);
    if (amount === null || amount > amountOf(capacity.value)) return null;
    consumed.push([name, formatQuantity(amount, formatOf(String(capacity.value)))]);
    asked.delete(key);
  }
  return asked.size === 0 ? Object.fromEntries(consumed) : null;
}

/** Whether the device's capacities cover all these shares. */
export function hasCapacityFor(device: Device, shares: readonly (Consumed | undefined)[]): boolean {
  return capacitiesOf(device).every(
    ([name, { value }]) => shares.reduce((sum, share) => sum + amountOf(share?.[name]), 0n) <= amountOf(value),
  );
}

/** Whether the pool's counters cover the device beside those that `isUsed`. A shared device draws only once. */
export function hasCountersFor(pool: Pool, device: Device, isUsed: (device: Device) => boolean): boolean {
  if (device.draws.size === 0 || isUsed(device)) return true;
  const used = pool.members.filter(isUsed);
  return [...device.draws].every(
    ([name, amount]) =>
      used.reduce((sum, { draws }) => sum + (draws.get(name) ?? 0n), amount) <= (pool.counters.get(name) ?? 0n),
  );
}
