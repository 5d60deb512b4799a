import { z } from 'zod';
import { answerFields, count, seconds, workloadRef } from './common.js';
import { commandFields, drainFlagFields } from './drain.js';
import { peakFields } from './peak.js';
import { priceSources } from './prices.js';
import { assumedTiming, questionFields } from './question.js';
import { scaleUpCandidate } from './scale-up.js';

export const survival = z.enum(['NODE', 'ZONE', 'PEAK']).meta({
  id: 'Survival',
  description: 'What every pod must find a place in: the loss of any one node, of any one zone, or the peak.',
});
export type Survival = z.output<typeof survival>;

export const consolidateRequest = z
  .strictObject({
    ...questionFields,
    pools: z.array(z.string().min(1)).min(1).max(1000).optional().describe('Only the nodes of these pools may go.'),
    selector: z.string().optional().describe("Only these nodes may go, in kubectl's -l syntax."),
    protectedNodes: z.array(z.string().min(1)).max(20_000).optional().describe('Nodes that stay.'),
    minNodes: z
      .array(
        z
          .strictObject({ pool: z.string().min(1).describe('The pool.'), nodes: count.describe('Its fewest nodes.') })
          .meta({ id: 'PoolMinimum', description: 'The size below which a pool is not shrunk.' }),
      )
      .max(1000)
      .optional()
      .describe("Minimum sizes, which win over those in the cluster's settings."),
    candidates: z
      .array(scaleUpCandidate)
      .max(100)
      .optional()
      .describe('The kinds of node that may be added. By default, the priced kinds that the cluster has or names.'),
    surviving: z.array(survival).max(3).optional().describe('What must hold for the nodes that are left.'),
    peak: z
      .strictObject(peakFields)
      .meta({ id: 'PeakScenario', description: 'Which peak is meant.' })
      .optional()
      .describe('The peak for `surviving`; by default every autoscaled workload at its maximum.'),
    matchKarpenter: z
      .boolean()
      .default(true)
      .describe(
        'Lets a node that Karpenter would remove anyway go, even if that takes `force` or `deleteEmptyDirData`.',
      ),
    timeLimitSeconds: seconds.optional().describe('Ends the search after this long, with the best plan so far.'),
    ...drainFlagFields,
    ignoreDaemonSets: z.boolean().default(true).describe('Leaves DaemonSet pods, which go with their nodes.'),
    ...commandFields,
  })
  .meta({ id: 'ConsolidateRequest', description: 'Asks for the cheapest cluster that still works.' });
export type ConsolidateRequest = z.output<typeof consolidateRequest>;

export const plannedNode = z
  .object({
    name: z.string().describe('A made-up name, by which the rest of the answer knows it.'),
    pool: z.string().nullable().describe('Its pool.'),
    instanceType: z.string().nullable().describe('Its instance type.'),
    zone: z.string().nullable().describe('Its zone.'),
    capacityType: z.string().nullable().describe('on-demand, spot or reserved.'),
    like: z.string().nullable().describe('The node whose labels and taints it has, where no pool gives them.'),
    hourlyPrice: z.number().nullable().describe('Its price; null where that is unknown.'),
  })
  .meta({ id: 'PlannedNode', description: 'A node to add.' });
export type PlannedNode = z.output<typeof plannedNode>;

export const keptNode = z
  .object({
    name: z.string().describe("The node's name."),
    pool: z.string().nullable().describe('Its pool.'),
    hourlyPrice: z.number().nullable().describe('Its price; null where that is unknown.'),
    reason: z.string().describe('A stable code, such as ROOM_NEEDED.'),
    message: z.string().describe('The pod, budget or figure behind it.'),
  })
  .meta({ id: 'KeptNode', description: 'Why a node stays.' });
export type KeptNode = z.output<typeof keptNode>;

export const worstAvailability = z
  .object({
    workload: workloadRef.describe('The workload that keeps the smallest share of its Ready pods.'),
    initialReady: z.int().describe('Its Ready pods before the plan.'),
    minReady: z.int().describe('The fewest that it has as this step takes its pods.'),
  })
  .meta({ id: 'WorstAvailability', description: 'The workload that a step hits hardest.' });
export type WorstAvailability = z.output<typeof worstAvailability>;

export const consolidationStep = z
  .object({
    action: z
      .enum(['ADD', 'CORDON', 'DRAIN', 'DELETE'])
      .meta({ id: 'ConsolidationAction', description: 'What a step does to its nodes.' }),
    nodes: z.array(z.string()).describe('Its nodes.'),
    startedAtSeconds: z.number().describe('When it starts, counted from when the new nodes are Ready.'),
    podsMoved: z.int().describe('The pods that it evicts, and those that their replacements preempt.'),
    worstAvailability: worstAvailability.nullable().describe('Null where no workload loses a Ready pod.'),
    awaited: z
      .array(workloadRef)
      .describe('The workloads that must have a Ready pod on another node before it starts.'),
    podsMovedFirst: z.array(z.string()).describe('Pods that are deleted before that wait, as all replicas are here.'),
    commands: z.array(z.string()).describe('Lines for a POSIX shell.'),
  })
  .meta({ id: 'ConsolidationStep', description: 'One step of a consolidation.' });
export type ConsolidationStep = z.output<typeof consolidationStep>;

export const consolidateAnswer = z
  .object({
    ...answerFields,
    outcome: z.enum(['PLANNED', 'NO_SAVING', 'CONSTRAINT_UNMET']).meta({
      id: 'ConsolidationOutcome',
      description: 'CONSTRAINT_UNMET means that `surviving` holds neither today nor for any plan that was found.',
    }),
    message: z.string().nullable().describe('Why `surviving` does not hold today; null if it does.'),
    objective: z
      .enum(['COST', 'NODES'])
      .meta({ id: 'ConsolidationObjective', description: 'What is saved: nodes, where a price is unknown.' }),
    stopped: z
      .boolean()
      .describe('Whether time ran out or its job was cancelled, so that this is the best plan so far.'),
    leftToKarpenter: z
      .boolean()
      .describe("Whether the plan is Karpenter's own scale-down, which no drain matched. It has no steps."),
    nodesRemoved: z.array(z.string()).describe('The nodes to remove, in the order of their drain.'),
    removedPrices: z.array(z.number().nullable()).describe('Their hourly prices; null where unknown.'),
    nodesAdded: z.array(plannedNode).describe('The nodes to add first.'),
    changes: z.array(z.record(z.string(), z.unknown())).describe("Adds those nodes, after the request's `changes`."),
    nodesKept: z.array(keptNode).describe('Every other node, by name.'),
    nodesBefore: z.int().describe('How many nodes there are.'),
    nodesAfter: z.int().describe('How many there are in the end.'),
    nodesLowerBound: z.int().nullable().describe('No plan leaves fewer. Null unless the objective is NODES.'),
    hourlyCostBefore: z.number().nullable().describe('What all nodes cost now; null where a price is unknown.'),
    hourlyCostAfter: z.number().nullable().describe('What they cost in the end; null where a price is unknown.'),
    hourlyCostLowerBound: z.number().nullable().describe('No plan with these candidates and constraints costs less.'),
    hourlySavings: z.number().nullable().describe('The difference, for which only nodes that come or go need a price.'),
    priceSources,
    steps: z.array(consolidationStep).describe('In order.'),
    command: z.string().nullable().describe('All steps as one script; null where there are none.'),
    durationSeconds: z.number().describe('From the first cordon until every evicted replica is Ready again.'),
    outages: z.array(workloadRef).describe('The workloads that drop to no Ready pod on the way.'),
    lostPods: z.array(z.string()).describe('Running pods that nothing replaces, which only `force` allows.'),
    lostEmptyDirs: z.array(z.string()).describe('Pods whose emptyDir data is deleted.'),
    timing: z.array(assumedTiming).describe('The times that were assumed.'),
  })
  .meta({ id: 'ConsolidateAnswer', description: 'The cheapest cluster that was found to work, and the way there.' });
export type ConsolidateAnswer = z.output<typeof consolidateAnswer>;
