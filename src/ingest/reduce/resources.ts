import type { Resources } from '../../engine/kubernetes/index.js';
import { milli } from '../../engine/base/quantity.js';
import { nearest } from '../spelling.js';
import { resourceList } from './meta.js';
import type { Reading } from './reading.js';
import { text } from './scalars.js';
import { each, listOf, struct } from './structures.js';

const STANDARD_RESOURCES = ['cpu', 'memory', 'ephemeral-storage'];

export const resources = struct<Resources>(
  { ...each(resourceList, 'requests', 'limits'), claims: listOf(struct(each(text, 'name', 'request'))) },
  { unknown: 'refused', check: checkResources },
);

function checkResources({ requests = {}, limits = {} }: Resources, reading: Reading): void {
  for (const [side, list] of Object.entries({ requests, limits })) {
    for (const [name, amount] of Object.entries(list)) {
      const fault = faultOfEntry(name, amount);
      if (fault !== undefined) reading.refuse(fault, side, name);
    }
  }
  for (const [name, request] of Object.entries(requests)) {
    const fault = faultOfRequest(name, request, Object.hasOwn(limits, name) ? limits[name] : undefined);
    if (fault !== undefined) reading.refuse(fault, 'requests', name);
  }
}

function faultOfEntry(name: string, amount: string): string | undefined {
  if (isExtended(name)) return milli(amount) % 1000n === 0n ? undefined : `${amount} is not a whole number`;
  if (name.includes('/') || isHugePages(name) || STANDARD_RESOURCES.includes(name)) return undefined;
  const meant = nearest(name, STANDARD_RESOURCES);
  return meant === undefined
    ? `A resource is ${STANDARD_RESOURCES.join(', ')}, hugepages-SIZE or a name with a domain, such as nvidia.com/gpu`
    : `Kubernetes has no such resource. Did you mean ${meant}?`;
}

function faultOfRequest(name: string, request: string, limit: string | undefined): string | undefined {
  if (isExtended(name) || isHugePages(name)) {
    const isEqual = limit !== undefined && milli(limit) === milli(request);
    return isEqual ? undefined : `This resource cannot be overcommitted, so it needs a limit of ${request} too`;
  }
  const isOver = limit !== undefined && milli(request) > milli(limit);
  return isOver ? `The request of ${request} is more than the limit of ${limit}` : undefined;
}

function isExtended(name: string): boolean {
  return name.includes('/') && !name.includes('kubernetes.io/');
}

function isHugePages(name: string): boolean {
  return name.startsWith('hugepages-');
}
