import { z } from 'zod';
import { parseQuantity } from '../base/quantity.js';
import { autoscalerSettings } from './autoscaling.js';
import { taint } from './changes.js';
import { count, labelMap, seconds } from './common.js';
import { podLimitsReply } from './pod-limits-reply.js';
import { capacityType, hourlyPrice, pricingSettings } from './prices.js';
import {
  architecture,
  containerCidr,
  kubernetesVersion,
  networkFields,
  networkMode,
  providerName,
} from './providers.js';
import { workloadKinds } from './workload-kinds.js';

const quantity = z.string().refine((text) => (parseQuantity(text) ?? -1n) >= 0n, 'Expected a quantity such as 16Gi');

const networkSettings = z
  .strictObject({
    provider: z
      .enum([...providerName.options, 'NONE'])
      .meta({ id: 'ProviderChoice', description: 'A provider, or NONE for a network with no known limit.' })
      .optional()
      .describe('Overrides the provider that the nodes show.'),
    mode: networkMode.optional().describe('Overrides the mode that the nodes show.'),
    containerCidrs: z.array(containerCidr).max(100).optional().describe("The ranges of the cluster's pods."),
    nodeCidrs: z.array(containerCidr).max(100).optional().describe("GKE, AKS and ACK: the nodes' subnets."),
    ...networkFields,
    vpcCniPodLimits: podLimitsReply.optional().describe('TKE: a DescribeVpcCniPodLimits reply; wins over the tables.'),
  })
  .meta({ id: 'NetworkSettings', description: "How the cluster's pods get their addresses." });
export type NetworkSettings = z.output<typeof networkSettings>;

const quantities = z.record(z.string(), quantity);

const offeringSettings = z
  .strictObject({
    zone: z.string().min(1).optional().describe('The zone; any by default.'),
    capacityType: capacityType.optional().describe('on-demand (the default), spot or reserved.'),
    hourlyPrice: hourlyPrice.optional().describe("Its price; the type's by default."),
  })
  .meta({ id: 'OfferingSettings', description: 'One way to buy an instance type.' });

export const instanceTypeSettings = z
  .strictObject({
    name: z.string().min(1).max(63).describe("The type's name."),
    hourlyPrice: hourlyPrice.optional().describe('Its price, in `pricing.currency`.'),
    vcpu: z.int().min(1).max(4096).optional().describe('Its vCPUs. A new type needs this or `capacity`.'),
    memory: z
      .number()
      .min(2 ** 28, 'Expected bytes, such as 17179869184 for 16 GiB')
      .max(2 ** 50)
      .optional()
      .describe('Its nominal memory, in bytes. A new type needs this or `capacity`.'),
    architecture: architecture.optional().describe('Its CPU architecture; amd64 by default.'),
    gpus: count.optional().describe('Its GPUs.'),
    gpuResource: z.string().min(1).optional().describe("Its GPUs' resource; nvidia.com/gpu by default."),
    enis: z.int().min(1).max(1000).optional().describe('Its ENIs, the primary included.'),
    ipsPerEni: z.int().min(1).max(1000).optional().describe("The IPv4 addresses of one ENI, the ENI's own included."),
    capacity: quantities.optional().describe("Its nodes' capacity, in place of the provider's model."),
    allocatable: quantities.optional().describe("Its nodes' allocatable resources, in place of the provider's model."),
    labels: labelMap.optional().describe('Labels that its nodes have.'),
    offerings: z.array(offeringSettings).max(200).optional().describe('The only ways in which it can be bought.'),
  })
  .meta({ id: 'InstanceTypeSettings', description: 'Adds an instance type, or prices or corrects a known one.' });
export type InstanceTypeSettings = z.output<typeof instanceTypeSettings>;

const nodeTemplate = z
  .strictObject({
    instanceType: z.string().min(1).optional().describe('The instance type.'),
    capacity: quantities.optional().describe('Capacity, as quantities; `allocatable` by default.'),
    allocatable: quantities.optional().describe('Allocatable resources, as quantities.'),
    labels: labelMap.optional().describe('Labels to set.'),
    taints: z.array(taint).optional().describe('The taints.'),
    zones: z.array(z.string().min(1)).min(1).optional().describe('The zones over which new nodes are spread.'),
  })
  .meta({ id: 'NodeTemplate', description: "A pool's new nodes. What it leaves out is copied from the present ones." });
export type NodeTemplate = z.output<typeof nodeTemplate>;

const nodePoolSettings = z
  .strictObject({
    name: z.string().min(1).max(253).describe("The pool's name."),
    selector: z
      .string()
      .min(1)
      .optional()
      .describe("Its nodes, in kubectl's -l syntax; by default those whose provider's pool label has this name."),
    minNodes: count.optional().describe('The fewest nodes that it may have.'),
    maxNodes: count.optional().describe('The most nodes that it may have.'),
    provisionSeconds: seconds.optional().describe('From asking for a node until it is Ready.'),
    hourlyPrice: hourlyPrice.optional().describe("The price of one node, in place of its instance type's."),
    template: nodeTemplate.optional().describe('Its new nodes; needed while it has none.'),
  })
  .meta({ id: 'NodePoolSettings', description: 'Defines a node pool, or gives the bounds of one that was found.' });
export type NodePoolSettings = z.output<typeof nodePoolSettings>;

const period = z.number().min(1).max(1e10);

const thinningStep = z
  .strictObject({
    olderThanSeconds: period.describe('The age from which snapshots are thinned.'),
    onePerSeconds: period.describe('The period of which only the first snapshot stays.'),
  })
  .meta({ id: 'ThinningStep', description: 'Keeps fewer snapshots from some age on.' });

export const retention = z
  .strictObject({
    maxSnapshots: z.int().min(1).optional().describe('Keeps this many of the newest snapshots.'),
    maxAgeSeconds: period.optional().describe('Keeps snapshots for this long.'),
    thinning: z.array(thinningStep).max(20).optional().describe('Keeps ever fewer snapshots as they age.'),
    maxHistoryAgeSeconds: period
      .optional()
      .describe("Deletes a deleted snapshot's totals and watch results at this age; never by default."),
  })
  .meta({
    id: 'Retention',
    description: 'Deletes snapshots beyond any bound, but never the latest, nor one that a saved plan uses.',
  });
export type Retention = z.output<typeof retention>;

function namedOnce(entries: readonly { name: string }[], context: z.RefinementCtx): void {
  const seen = new Set<string>();
  entries.forEach(({ name }, index) => {
    if (seen.has(name)) context.addIssue({ code: 'custom', path: [index, 'name'], message: `"${name}" occurs twice` });
    seen.add(name);
  });
}

export const clusterSettings = z
  .strictObject({
    kubernetesVersion: kubernetesVersion.optional().describe("Overrides the snapshots' version."),
    featureGates: z
      .record(z.string().regex(/^[A-Z][A-Za-z0-9]*$/, 'Expected a gate such as MaxUnavailableStatefulSet'), z.boolean())
      .optional()
      .describe("The feature gates that the cluster's control plane sets, by name."),
    scheduler: z.record(z.string(), z.unknown()).optional().describe("The cluster's KubeSchedulerConfiguration."),
    network: networkSettings.optional().describe('Overrides and completes what the nodes show of the network.'),
    instanceTypes: z
      .array(instanceTypeSettings)
      .max(2000)
      .superRefine(namedOnce)
      .optional()
      .describe('Further instance types, and prices.'),
    pricing: pricingSettings.optional().describe('The currency, and where prices come from.'),
    nodePools: z
      .array(nodePoolSettings)
      .max(500)
      .superRefine(namedOnce)
      .optional()
      .describe("Pools' bounds, and pools that no provider's label shows."),
    autoscaler: autoscalerSettings.optional().describe('Overrides what the snapshots show of the node autoscaler.'),
    workloadKinds: workloadKinds
      .optional()
      .describe('Custom resources that make pods, beside those that Stowage knows.'),
    retention: retention.optional().describe('Thins old snapshots. Without it, all are kept.'),
  })
  .meta({ id: 'ClusterSettings', description: 'What a dump cannot say about a cluster.' });
export type ClusterSettings = z.output<typeof clusterSettings>;
