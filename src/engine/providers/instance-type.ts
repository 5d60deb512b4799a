import { milli } from '../base/quantity.js';
import { architecture, type InstanceType } from '../contract/providers.js';
import type { InstanceTypeSettings } from '../contract/settings.js';
import type { Labels, ResourceList } from '../kubernetes/index.js';
import { ARCH_LABEL } from './node-facts.js';

export const MIB = 2 ** 20;
export const GIB = 2 ** 30;

type Size = Pick<InstanceType, 'name' | 'vcpu' | 'memory'> & Partial<InstanceType>;

/** m5.large is of the family m5. */
export function upToDot(name: string): string {
  return name.split('.')[0] ?? name;
}

export function plainType(size: Size, origin: InstanceType['origin']): InstanceType {
  const { gpus = 0, gpuResource = null } = size;
  return {
    family: upToDot(size.name),
    architecture: 'amd64',
    enis: null,
    ipsPerEni: null,
    hourlyPrice: null,
    priceSource: null,
    ...size,
    gpus,
    gpuResource: gpuResource ?? (gpus > 0 ? 'nvidia.com/gpu' : null),
    origin,
  };
}

/** What a node's resources and labels tell of its type. */
export function sizeShownBy(resources: ResourceList, labels: Labels | undefined): Partial<InstanceType> {
  const amountOf = (name: string | undefined): number | undefined => {
    const quantity = name === undefined ? undefined : resources[name];
    return quantity === undefined ? undefined : Math.ceil(Number(milli(quantity)) / 1000);
  };
  const gpuResource = Object.keys(resources).find((name) => name.endsWith('.com/gpu'));
  return {
    vcpu: amountOf('cpu'),
    memory: amountOf('memory'),
    architecture: architecture.safeParse(labels?.[ARCH_LABEL]).data,
    gpus: amountOf(gpuResource),
    gpuResource,
  };
}

/** A type as a cluster's settings amend it. Null where they and the provider together lack its size. */
export function amendType(known: InstanceType | null, entry: InstanceTypeSettings | undefined): InstanceType | null {
  if (entry === undefined) return known;
  const shown = sizeShownBy({ ...entry.allocatable, ...entry.capacity }, entry.labels);
  const published = known?.origin === 'NAME' ? null : known;
  const vcpu = entry.vcpu ?? published?.vcpu ?? shown.vcpu ?? known?.vcpu;
  const memory = entry.memory ?? published?.memory ?? shown.memory ?? known?.memory;
  if (vcpu === undefined || memory === undefined) return null;
  const isRestated = (entry.vcpu ?? entry.memory ?? entry.enis ?? entry.ipsPerEni) !== undefined;
  const isSized = published === null && shown.vcpu !== undefined;
  return plainType(
    {
      name: entry.name,
      vcpu,
      memory,
      architecture: entry.architecture ?? shown.architecture ?? known?.architecture ?? 'amd64',
      gpus: entry.gpus ?? shown.gpus ?? known?.gpus,
      gpuResource: entry.gpuResource ?? shown.gpuResource ?? known?.gpuResource,
      enis: entry.enis ?? known?.enis ?? null,
      ipsPerEni: entry.ipsPerEni ?? known?.ipsPerEni ?? null,
    },
    known === null || isRestated || isSized ? 'SETTINGS' : known.origin,
  );
}
