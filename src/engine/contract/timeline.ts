import { z } from 'zod';
import { workloadRef } from './common.js';

export const eventType = z
  .enum([
    'NODE_CORDONED',
    'POD_SKIPPED',
    'POD_EVICTED',
    'EVICTION_REJECTED',
    'POD_DELETED',
    'POD_PREEMPTED',
    'POD_GONE',
    'POD_CREATED',
    'POD_REFUSED',
    'POD_SCHEDULED',
    'POD_UNSCHEDULABLE',
    'POD_READY',
    'NODE_DRAINED',
    'NODE_UNCORDONED',
    'NODE_ADDED',
    'NODE_REMOVED',
    'NODE_LOST',
  ])
  .meta({ id: 'EventType', description: 'What happened. The list may grow.' });
export type EventType = z.output<typeof eventType>;

export const timelineEvent = z
  .object({
    atSeconds: z.number().describe("The offset from the plan's start."),
    type: eventType.describe('What happened.'),
    node: z.string().nullable().describe('The node that it happened on.'),
    pod: z.string().nullable().describe('The pod, as namespace/name.'),
    workload: workloadRef.nullable().describe("The pod's workload."),
    status: z.int().nullable().describe("The Eviction API's HTTP status."),
    message: z.string().nullable().describe('What Kubernetes would say.'),
  })
  .meta({ id: 'TimelineEvent', description: 'One event of a simulation.' });
export type TimelineEvent = z.output<typeof timelineEvent>;
