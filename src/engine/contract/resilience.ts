import { z } from 'zod';
import { nodesAdded } from './autoscaling.js';
import { answerFields, seconds, workloadRef } from './common.js';
import { workloadImpact } from './drain.js';
import { priceSources } from './prices.js';
import { assumedTiming, questionFields } from './question.js';

export const resilienceRequest = z
  .strictObject({
    ...questionFields,
    by: z
      .string()
      .min(1)
      .default('kubernetes.io/hostname')
      .describe('A label key. The nodes that share a value of it fail together.'),
    selector: z.string().optional().describe("Only these nodes fail, in kubectl's -l syntax."),
    nodeDeletedAfterSeconds: seconds
      .optional()
      .describe('When the Node objects are deleted, as a cloud does once their machines are gone. By default, never.'),
  })
  .meta({ id: 'ResilienceRequest', description: 'Asks what the loss of each node, or each zone, would do.' });
export type ResilienceRequest = z.output<typeof resilienceRequest>;

export const strandedReplicas = z
  .object({
    workload: workloadRef.describe('Their workload.'),
    pods: z.array(z.string()).describe('The lost pods, as namespace/name.'),
    code: z.string().describe('A stable code, such as REPLACEMENT_UNSCHEDULABLE.'),
    message: z.string().describe("Why the first of them does not come back, in Kubernetes' words where it has any."),
  })
  .meta({ id: 'StrandedReplicas', description: 'Replicas of one workload that do not come back, for one reason.' });
export type StrandedReplicas = z.output<typeof strandedReplicas>;

export const failureDomain = z
  .object({
    value: z.string().describe("The label's value."),
    nodes: z.array(z.string()).describe('The nodes that fail.'),
    recovered: z.boolean().describe('Whether every lost replica is Ready again elsewhere.'),
    recoveredAtSeconds: z.number().nullable().describe('When the last of them is; null if one never is.'),
    settledAtSeconds: z.number().describe('When all that does come back is Ready.'),
    outages: z.array(workloadRef).describe('The workloads that drop to no Ready pod.'),
    stranded: z.array(strandedReplicas).describe('What cannot be placed again.'),
    nodesAdded,
    lostPods: z.array(z.string()).describe('Running pods that have no controller to replace them.'),
    workloads: z.array(workloadImpact).describe('Every workload that loses a pod, DaemonSets and static pods apart.'),
  })
  .meta({ id: 'FailureDomain', description: 'What the loss of some nodes at second zero would do.' });
export type FailureDomain = z.output<typeof failureDomain>;

export const resilienceAnswer = z
  .object({
    ...answerFields,
    by: z.string().describe('The label key.'),
    domains: z.array(failureDomain).describe('One entry for each value, by value.'),
    priceSources,
    timing: z.array(assumedTiming).describe('The times that were assumed.'),
  })
  .meta({ id: 'ResilienceAnswer', description: 'What the loss of each node, or each zone, would do.' });
export type ResilienceAnswer = z.output<typeof resilienceAnswer>;
