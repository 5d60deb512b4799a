import { z } from 'zod';
import { answerFields } from './common.js';
import { questionFields } from './question.js';

export const capacityFields = {
  groupBy: z
    .string()
    .regex(/^(label:)?\w[\w./-]*$/i, 'Expected cluster, pool, zone, node, namespace or the key of a node label')
    .default('cluster')
    .describe(
      '`cluster`, `pool`, `zone`, `node`, `namespace`, or the key of a node label. `label:zone` is a label called zone.',
    ),
  selector: z.string().optional().describe("Counts only these nodes and their pods, in kubectl's -l syntax."),
  resources: z
    .array(z.string().regex(/^\w[\w./-]*$/, 'Expected the name of a resource, such as cpu or pod-ips'))
    .max(100)
    .optional()
    .describe('Gives only these resources; all by default.'),
};

export const capacityRequest = z
  .strictObject({ ...questionFields, ...capacityFields })
  .meta({ id: 'CapacityRequest', description: 'Asks what is allocatable, requested and free.' });
export type CapacityRequest = z.output<typeof capacityRequest>;

export const resourceUnit = z
  .enum(['CORE', 'BYTE', 'INTEGER'])
  .meta({ id: 'ResourceUnit', description: 'What the amounts of a resource count.' });
export type ResourceUnit = z.output<typeof resourceUnit>;

export const resourceFields = {
  resource: z.string().describe('Its name in Kubernetes. `pods` counts slots, and `pod-ips` addresses.'),
  unit: resourceUnit.describe('What the amounts count.'),
};

export const capacityRow = z
  .object({
    takenAt: z.string().describe('When the snapshot was taken, as an ISO date.'),
    group: z.string().nullable().describe('The name, or the value of the label; null for the nodes that have none.'),
    ...resourceFields,
    nodes: z.int().nullable().describe('The nodes in the group; null for a namespace.'),
    allocatable: z.number().nullable().describe('What the nodes offer to pods; null for a namespace.'),
    requested: z.number().describe('What the pods on them request, terminating ones included.'),
    free: z.number().nullable().describe('The difference, which can be negative; null for a namespace.'),
  })
  .meta({ id: 'CapacityRow', description: 'One resource of one group at one time. Serverless nodes are left out.' });
export type CapacityRow = z.output<typeof capacityRow>;

export const deviceRow = z
  .object({
    group: z.string().nullable().describe('As in the rows of resources.'),
    deviceClass: z.string().nullable().describe('Null for devices that no class selects.'),
    driver: z.string().describe('The driver that publishes them.'),
    model: z
      .string()
      .nullable()
      .describe('From the attribute `productName`, `model` or `product`, with any `profile`.'),
    total: z.int().describe('Allocated, blocked and free together.'),
    allocated: z
      .int()
      .describe('Taken by a claim. A device that is shared counts once one of its capacities is used up.'),
    blocked: z.int().describe('Tainted, overlapping a partition in use, or in a pool that cannot be used.'),
    free: z.int().describe('Those that a claim could get, the stranded ones included.'),
    stranded: z.int().describe('Free, but their node has no CPU, memory or pod slot left for a pod to use them.'),
  })
  .meta({
    id: 'DeviceRow',
    description: 'The devices of one class and model. One that is in two classes counts in both.',
  });
export type DeviceRow = z.output<typeof deviceRow>;

const headcount = z
  .object({
    nodes: z.int().describe('Without serverless ones, as in every total.'),
    notReadyNodes: z.int().describe('Of those, the ones whose Ready condition is false or unknown.'),
    cordonedNodes: z.int().describe('The ones that are marked unschedulable.'),
    nodesWithPodIpLimit: z.int().describe('The ones whose limit on pod IPs is known. `pod-ips` counts no other.'),
    nodesWithAssumedPodIps: z.int().describe("Those among them whose limit is only the provider's default."),
    serverlessNodes: z.int().describe('Nodes that stand for a service such as Fargate.'),
    placedPods: z.int().describe('Pods that take a slot on one of `nodes`.'),
    pendingPods: z.int().describe('Pods that wait for a node.'),
    finishedPods: z.int().describe('Pods that have succeeded or failed.'),
    otherPods: z
      .int()
      .describe('The rest: on a serverless node, on one that the snapshot lacks, or deleted while they wait.'),
  })
  .meta({ id: 'Headcount', description: "A cluster's nodes and pods, by state." });
export type Headcount = z.output<typeof headcount>;

export const capacityAnswer = z
  .object({
    ...answerFields,
    rows: z.array(capacityRow).describe('By group, then by resource.'),
    headcount: headcount
      .nullable()
      .default(null)
      .describe('Of the whole cluster, whatever the selector. Null in a plan of release 0.1.0.'),
    devices: z.array(deviceRow).default([]).describe('What resource claims can get. Empty when grouped by namespace.'),
  })
  .meta({ id: 'CapacityAnswer', description: 'What is allocatable, requested and free.' });
export type CapacityAnswer = z.output<typeof capacityAnswer>;
