import { podLimitsEntries, type PodLimitsEntry } from '../../contract/pod-limits-reply.js';
import type { Figure, InstanceType } from '../../contract/providers.js';
import type { NetworkSettings } from '../../contract/settings.js';

const ENI_QUOTAS = 'Tencent Cloud, ENI use limits (document 576/18527)';
export const POD_LIMITS_PAGE = 'TKE documentation, limits on the number of pods in VPC-CNI mode';

/** What TKE assumes of any family, the largest first. Both counts include the primary. */
const DEFAULT_QUOTAS = [
  { fromVcpu: 12, enis: 8, ipsPerEni: 30 },
  { fromVcpu: 8, enis: 6, ipsPerEni: 20 },
  { fromVcpu: 2, enis: 4, ipsPerEni: 10 },
];
const SMALLEST_QUOTA = { enis: 2, ipsPerEni: 6 };

/** Exclusive ENIs exceed the ordinary quota, so they cannot be derived from it. Only these families are published. */
const EXCLUSIVE_FROM_VCPU = [1, 2, 4, 8, 128];
const EXCLUSIVE_ENIS = new Map([
  ['S5', [4, 9, 19, 39, 23]],
  ['SA2', [4, 9, 19, 39, 23]],
  ['IT5', [4, 9, 19, 39, 23]],
  ['SA3', [4, 9, 15, 15, 15]],
]);

/** How many VPC-CNI pods an instance type can give an address. */
export class EniLimits {
  private readonly replied: readonly PodLimitsEntry[];

  constructor(private readonly network: NetworkSettings) {
    this.replied = podLimitsEntries(network.vpcCniPodLimits);
  }

  shared(type: InstanceType): Figure {
    const replied = this.fromReply(type, this.network.staticIp ? 'TKERouteENIStaticIP' : 'TKERouteENINonStaticIP');
    if (replied !== null && !this.network.singleEni) return replied;

    const defaults = DEFAULT_QUOTAS.find(({ fromVcpu }) => type.vcpu >= fromVcpu) ?? SMALLEST_QUOTA;
    const enis = type.enis ?? defaults.enis;
    const ipsPerEni = type.ipsPerEni ?? defaults.ipsPerEni;
    const value = (this.network.singleEni ? 1 : enis - 1) * (ipsPerEni - 1);
    const usable = this.network.singleEni ? '1 ENI' : `(${enis} ENIs − 1)`;
    const figure = { name: 'Pod IPs', value, arithmetic: `${usable} × (${ipsPerEni} IPs − 1) = ${value}` };

    if (type.enis === null || type.ipsPerEni === null) {
      const vcpus = `${type.vcpu} vCPU${type.origin === 'NAME' ? ', going by its name' : ''}`;
      const source = `a fallback, as the table has no ENI quota for ${type.name}: the default for ${vcpus} in ${POD_LIMITS_PAGE}`;
      return { ...figure, basis: 'FALLBACK', source };
    }
    return type.origin === 'SETTINGS'
      ? { ...figure, basis: 'SETTINGS', source: "instanceTypes in the cluster's settings" }
      : { ...figure, basis: 'PUBLISHED', source: ENI_QUOTAS };
  }

  exclusive(type: InstanceType): Figure | null {
    const replied = this.fromReply(type, 'TKEDirectENI');
    const value = EXCLUSIVE_ENIS.get(type.family)?.[EXCLUSIVE_FROM_VCPU.findLastIndex((from) => type.vcpu >= from)];
    if (replied !== null || value === undefined) return replied;
    const arithmetic = `one for each exclusive ENI of ${type.family} with ${type.vcpu} vCPU = ${value}`;
    return { name: 'Pod IPs', value, arithmetic, basis: 'PUBLISHED', source: POD_LIMITS_PAGE };
  }

  /** A reply has a row for each zone, and a plan has to hold in the worst. */
  private fromReply({ name }: InstanceType, field: keyof PodLimitsEntry['PodLimits']): Figure | null {
    const values = this.replied.flatMap((row) => (row.InstanceType === name ? (row.PodLimits[field] ?? []) : []));
    if (values.length === 0) return null;
    const value = Math.min(...values);
    const source = "the DescribeVpcCniPodLimits reply in the cluster's settings";
    return { name: 'Pod IPs', value, arithmetic: `${field} of ${name} = ${value}`, basis: 'SETTINGS', source };
  }
}
