import { z } from 'zod';
import { InputError } from '../../base/input-error.js';
import { type CapacityType, hourlyPrice } from '../../contract/prices.js';
import { GIB } from '../instance-type.js';
import type { Provider, Quote } from '../provider.js';

export const MACHINE_LABEL = 'node.tke.cloud.tencent.com/machine';

/** Subscriptions are priced by the month, and no autoscaler buys one. */
const HOURLY_CHARGES = new Map<string, CapacityType>([
  ['POSTPAID_BY_HOUR', 'on-demand'],
  ['SPOTPAID', 'spot'],
]);

const reply = z.object({
  InstanceTypeQuotaSet: z.array(
    z.object({
      Zone: z.string(),
      InstanceType: z.string().min(1),
      InstanceChargeType: z.string(),
      Cpu: z.int().min(1),
      Memory: z.number().positive(),
      CpuType: z.string().nullish(),
      GpuCount: z.number().min(0).nullish(),
      Status: z.string().nullish(),
      Price: z.object({ UnitPrice: hourlyPrice.nullish(), UnitPriceDiscount: hourlyPrice.nullish() }).nullish(),
    }),
  ),
});

/** A reply of DescribeZoneInstanceConfigInfos. The API wraps it in `Response`, and the command line does not. */
export function readQuotes(given: Record<string, unknown>): Quote[] {
  const { data, error } = reply.safeParse(given['Response'] ?? given);
  if (error !== undefined) {
    const root = 'Response' in given ? ['pricing', 'quotes', 'Response'] : ['pricing', 'quotes'];
    const problems = error.issues.map(({ path, message }) => ({ path: z.core.toDotPath([...root, ...path]), message }));
    throw new InputError('INVALID_SETTINGS', problems.slice(0, 10));
  }
  return data.InstanceTypeQuotaSet.flatMap((row): Quote[] => {
    const capacityType = HOURLY_CHARGES.get(row.InstanceChargeType);
    if (capacityType === undefined) return [];
    const architecture = /ampere/i.test(row.CpuType ?? '') ? 'arm64' : 'amd64';
    return [
      {
        type: {
          name: row.InstanceType,
          vcpu: row.Cpu,
          memory: row.Memory * GIB,
          architecture,
          gpus: row.GpuCount ?? 0,
        },
        zone: row.Zone,
        capacityType,
        // The API gives 0 for a price that it does not have.
        hourlyPrice: [row.Price?.UnitPriceDiscount, row.Price?.UnitPrice].find((price) => price) ?? null,
        isSoldOut: row.Status === 'SOLD_OUT',
      },
    ];
  });
}

/** Mirrors TencentCloud/karpenter-provider-tke, pkg/providers/machine/machine.go. */
export const machineBills: Provider['bills'] = {
  description: "The prices on the cluster's Machine objects",
  priceOf(labels, objects) {
    const machine = objects.get('Machine.node.tke.cloud.tencent.com', labels[MACHINE_LABEL] ?? '');
    const price = Number(machine?.metadata.annotations?.['karpenter.k8s.tke/unit-price']);
    return price > 0 && Number.isFinite(price) ? price : null;
  },
};
