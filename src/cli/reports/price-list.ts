import type { InstanceType } from '../../engine/contract/providers.js';
import type { ClusterSettings } from '../../engine/contract/settings.js';
import { faint, type Report, type Row, table } from '../output/report.js';
import { bytes, money, number } from '../output/words.js';
import { upTo } from './common.js';
import { priceSourcesSection } from './prices.js';

export interface OwnPrice {
  readonly of: 'instance type' | 'pool';
  readonly name: string;
  readonly zone: string | null;
  readonly capacityType: string | null;
  readonly hourlyPrice: number;
  readonly currency: string | null;
}

interface Priced {
  readonly hourlyPrice?: number | null;
  readonly zone?: string | null;
  readonly capacityType?: string | null;
}

export function ownPrices({ instanceTypes, nodePools, pricing }: ClusterSettings): OwnPrice[] {
  const currency = pricing?.currency ?? null;
  const priceOf = (of: OwnPrice['of'], name: string, priced: Priced): OwnPrice[] => {
    const { hourlyPrice = null, zone = null, capacityType = null } = priced;
    return hourlyPrice === null ? [] : [{ of, name, zone, capacityType, hourlyPrice, currency }];
  };
  return [
    ...(instanceTypes ?? []).flatMap((type) =>
      [type, ...(type.offerings ?? [])].flatMap((each) => priceOf('instance type', type.name, each)),
    ),
    ...(nodePools ?? []).flatMap((pool) => priceOf('pool', pool.name, pool)),
  ];
}

export function ownPricesReport(prices: readonly OwnPrice[], isWide: boolean): Report {
  if (prices.length === 0) {
    return [{ type: 'text', text: 'The cluster has no prices of its own. "stowage prices search" shows the others.' }];
  }
  const rows = prices.map(({ of, name, zone, capacityType, hourlyPrice, currency }): Row => [
    name,
    of,
    zone ?? faint('any'),
    capacityType ?? faint(zone === null ? 'any' : 'on-demand'),
    money(hourlyPrice, 4, currency),
  ]);
  return [table(['Name', 'Kind', 'Zone', 'Capacity', 'An hour'], rows, upTo(50, isWide))];
}

export function catalogueReport(types: readonly InstanceType[], isWide: boolean): Report {
  if (types.length === 0) return [{ type: 'text', text: 'No instance type matches.' }];
  const rows = types.map(({ name, vcpu, memory, gpus, architecture, hourlyPrice, priceSource }): Row => [
    name,
    number(vcpu),
    bytes(memory),
    number(gpus),
    architecture,
    hourlyPrice === null ? faint('-') : money(hourlyPrice, 4, priceSource?.currency),
    priceSource?.kind.toLowerCase() ?? '',
  ]);
  const sources = new Map(types.flatMap(({ priceSource: it }) => (it ? [[it.description, it] as const] : [])));
  return [
    table(['Type', 'vCPU', 'Memory', 'GPUs', 'Architecture', 'An hour', 'From'], rows, upTo(50, isWide)),
    ...priceSourcesSection([...sources.values()]),
  ];
}
