import { z } from 'zod';
import { resourceFields } from './capacity.js';
import { taint } from './changes.js';
import { labelMap, soughtNamespace, workloadFields, workloadRef } from './common.js';

const labels = labelMap.describe('Its labels.');
const createdAt = z.string().nullable().describe('When it was created, as an ISO date.');
const selector = z.string().optional().describe("Only those with these labels, in kubectl's -l syntax.");
const search = z.string().optional().describe('Only those whose name contains this text.');
const namespace = soughtNamespace.optional().describe('Only those in this namespace.');

export const nodeRow = z
  .object({
    name: z.string().describe("The node's name."),
    pool: z.string().nullable().describe("Its pool, from the settings or a provider's label."),
    zone: z.string().nullable().describe('Its zone.'),
    instanceType: z.string().nullable().describe('Its instance type.'),
    kubeletVersion: z.string().nullable().describe("Its kubelet's version."),
    createdAt,
    ready: z.boolean().describe('Whether its Ready condition is true.'),
    cordoned: z.boolean().describe('Whether it is marked unschedulable.'),
    serverless: z.boolean().describe('Whether it stands for a service such as Fargate, and so is in no total.'),
    cpuAllocatable: z.number().describe('The cores that it offers to pods.'),
    cpuRequested: z.number().describe('The cores that its pods request.'),
    memoryAllocatable: z.number().describe('The bytes that it offers to pods.'),
    memoryRequested: z.number().describe('The bytes that its pods request.'),
    podsAllocatable: z.number().describe('Its pod slots.'),
    podsRequested: z.number().describe('The slots that are taken.'),
    podIpsAllocatable: z.number().nullable().describe('Its pod addresses; null where no limit is known.'),
    podIpsAssumed: z.boolean().describe("Whether that is the provider's default, for want of a figure for its type."),
    podIpsRequested: z.number().describe('Its pods that need one of those addresses.'),
  })
  .meta({ id: 'NodeRow', description: "A node's figures as one flat row." });

const nodeResource = z
  .object({
    ...resourceFields,
    allocatable: z.number().describe('What the node offers to pods.'),
    requested: z.number().describe('What its pods request.'),
    free: z.number().describe('The difference, which can be negative.'),
  })
  .meta({ id: 'NodeResource', description: 'One resource of a node.' });

export const nodeView = z
  .object({
    ...nodeRow.shape,
    labels,
    taints: z.array(taint).describe('Its taints.'),
    resources: z.array(nodeResource).describe('Every resource that it has, extended ones included.'),
  })
  .meta({ id: 'ClusterNode', description: 'A node in a snapshot.' });
export type NodeView = z.output<typeof nodeView>;

const podRequest = z
  .object({ ...resourceFields, requested: z.number().describe('The amount.') })
  .meta({ id: 'PodRequest', description: 'What a pod requests of one resource, as the scheduler counts it.' });

export const podView = z
  .object({
    namespace: workloadFields.namespace,
    name: z.string().describe("The pod's name."),
    createdAt,
    phase: z.string().describe('Pending, Running, Succeeded, Failed or Unknown.'),
    ready: z.boolean().describe('Whether its Ready condition is true.'),
    terminating: z.boolean().describe('Whether it is being deleted.'),
    withoutIp: z.boolean().describe('Whether it is bound to a node that has no address left for it.'),
    restarts: z.int().describe('The restarts of the container that has the most.'),
    priority: z.int().describe('Its priority.'),
    message: z.string().nullable().describe("The scheduler's message, or why a container waits."),
    nodeName: z.string().nullable().describe('The node that it is bound to.'),
    workloadRef: workloadRef.describe('Names its top controller.'),
    cpuRequested: z.number().describe('The cores that it requests.'),
    memoryRequested: z.number().describe('The bytes that it requests.'),
    requests: z.array(podRequest).describe('All that it requests, with init containers and overhead.'),
    images: z.array(z.string()).describe("Its containers' images."),
    labels,
  })
  .meta({ id: 'Pod', description: 'A pod in a snapshot.' });
export type PodView = z.output<typeof podView>;

export const workloadRow = z
  .object({
    ...workloadFields,
    createdAt,
    replicas: z.int().nullable().describe('The pods that it wants; null for a DaemonSet, or if it is not listed.'),
    currentReplicas: z.int().describe('Its pods that are neither finished nor terminating.'),
    readyReplicas: z.int().describe('Of those, the ones that are Ready.'),
    pendingReplicas: z.int().describe('Of those, the ones that have no node.'),
    autoscaler: z.string().nullable().describe('What scales it, as HorizontalPodAutoscaler/name or ScaledObject/name.'),
    minReplicas: z.int().nullable().describe("Its autoscaler's minimum."),
    maxReplicas: z.int().nullable().describe("Its autoscaler's maximum."),
    cpuRequested: z.number().describe('The cores that its pods hold on nodes.'),
    memoryRequested: z.number().describe('The bytes that its pods hold on nodes.'),
  })
  .meta({ id: 'WorkloadRow', description: "A workload's figures as one flat row." });

export const workloadView = z
  .object({ ...workloadRow.shape, labels })
  .meta({ id: 'Workload', description: 'A top controller in a snapshot, or a pod that has none.' });
export type WorkloadView = z.output<typeof workloadView>;

export const nodeFilter = z.strictObject({
  selector,
  search,
  pool: z.string().optional().describe('Only those in this pool.'),
  zone: z.string().optional().describe('Only those in this zone.'),
  ready: z.boolean().optional().describe('Only those that are Ready, or only the others.'),
  cordoned: z.boolean().optional().describe('Only those that are cordoned, or only the others.'),
});
export type NodeFilter = z.output<typeof nodeFilter>;

export const podFilter = z.strictObject({
  namespace,
  selector,
  search,
  node: z.string().optional().describe('Only those that are bound to this node.'),
  phase: z
    .string()
    .regex(/^(Pending|Running|Succeeded|Failed|Unknown)$/, 'Expected Pending, Running, Succeeded, Failed or Unknown')
    .optional()
    .describe('Only those in this phase, such as Pending.'),
  ready: z.boolean().optional().describe('Only those that are Ready, or only the others.'),
});
export type PodFilter = z.output<typeof podFilter>;

export const workloadFilter = z.strictObject({
  namespace,
  selector,
  search,
  kind: z.string().optional().describe('Only those of this kind.'),
});
export type WorkloadFilter = z.output<typeof workloadFilter>;
