import { z } from 'zod';
import { nodesAdded, scalingFields } from './autoscaling.js';
import { answerFields, fix, hint, LONGEST_SECONDS, seconds, workloadFields, workloadRef } from './common.js';
import { replacement } from './fit.js';
import { priceSources } from './prices.js';
import { assumedTiming, questionFields } from './question.js';
import { timelineEvent } from './timeline.js';

/** kubectl's flags, with kubectl's defaults. */
export const drainFlagFields = {
  ignoreDaemonSets: z.boolean().default(false).describe('Leaves DaemonSet pods, where kubectl would refuse.'),
  deleteEmptyDirData: z.boolean().default(false).describe('Evicts pods that have an emptyDir.'),
  force: z.boolean().default(false).describe('Evicts pods that have no controller.'),
  gracePeriodSeconds: z
    .int()
    .max(LONGEST_SECONDS)
    .default(-1)
    .describe("Overrides each pod's grace period, unless negative."),
  timeoutSeconds: seconds.default(0).describe('When to give up on a node; 0 means never.'),
  podSelector: z.string().optional().describe("Drains only these pods, in kubectl's -l syntax."),
  disableEviction: z.boolean().default(false).describe('Deletes pods, which ignores budgets.'),
  skipWaitForDeleteTimeoutSeconds: z
    .int()
    .min(0)
    .max(LONGEST_SECONDS)
    .default(0)
    .describe('Ignores pods that are overdue by more than this.'),
};
export type DrainFlags = z.output<z.ZodObject<typeof drainFlagFields>>;

/** What bears on the commands of an answer, and not on its simulation. */
export const commandFields = {
  context: z
    .string()
    .max(1024)
    .refine((name) => /^[^\p{C}\p{Zl}\p{Zp}]+$/u.test(name), 'Expected the name of a context, on one line')
    .optional()
    .describe('The kubeconfig context that each kubectl command names.'),
};
export type CommandFlags = z.output<z.ZodObject<typeof commandFields>>;

export const drainTargetFields = {
  nodes: z.array(z.string().min(1)).optional().describe('The nodes, in the order in which to drain them.'),
  selector: z.string().optional().describe("The nodes, in kubectl's -l syntax; stands instead of `nodes`."),
};

export const drainRequest = z
  .strictObject({ ...questionFields, ...drainTargetFields, ...drainFlagFields, ...commandFields })
  .meta({ id: 'DrainRequest', description: 'Asks what `kubectl drain` would do.' });
export type DrainRequest = z.output<typeof drainRequest>;

export const drainOutcome = z
  .enum(['COMPLETED', 'REFUSED', 'BLOCKED', 'TIMED_OUT', 'FAILED'])
  .meta({ id: 'DrainOutcome', description: "kubectl's result. BLOCKED means that it would retry for ever." });
export type DrainOutcome = z.output<typeof drainOutcome>;

export const blocker = z
  .object({
    code: z.string().describe('A stable code, such as REPLACEMENT_UNSCHEDULABLE.'),
    message: z.string().describe('The whole chain, from the pod to the root cause.'),
    node: z.string().describe('The node that cannot be drained.'),
    pod: z.string().describe('The pod that stays, as namespace/name.'),
    budget: z.string().nullable().describe('The budget that holds it, as namespace/name.'),
    cause: z.string().describe("The root cause, in Kubernetes' words where it has any."),
    fix: fix.nullable().describe('A change that clears it.'),
  })
  .meta({ id: 'Blocker', description: 'Why a pod does not leave its node.' });
export type Blocker = z.output<typeof blocker>;

export const drainedNode = z
  .object({
    name: z.string().describe("The node's name."),
    outcome: drainOutcome.describe('How its drain ends. A node that is never reached is BLOCKED.'),
    startedAtSeconds: z.number().nullable().describe('When kubectl turns to it; null if it never does.'),
    endedAtSeconds: z.number().nullable().describe('When kubectl is done with it; null if it never is.'),
  })
  .meta({ id: 'DrainedNode', description: 'The drain of one node.' });
export type DrainedNode = z.output<typeof drainedNode>;

export const podFate = z
  .object({
    pod: z.string().describe('The pod, as namespace/name.'),
    node: z.string().describe('Its node.'),
    workload: workloadRef.describe('Its workload.'),
    action: z
      .enum(['EVICT', 'DELETE', 'SKIP', 'REFUSE'])
      .meta({ id: 'PodAction', description: 'What kubectl does with a pod.' }),
    reason: z.string().nullable().describe('Why it is skipped or refused.'),
    rejections: z.int().describe('How often the Eviction API turned it down, until the simulation ended.'),
    removedAtSeconds: z.number().nullable().describe('When it starts to terminate; null if it stays.'),
    goneAtSeconds: z.number().nullable().describe('When it is gone; null if it stays.'),
    replacement: replacement.nullable().describe('The pod that takes its place; null where nothing is to replace it.'),
  })
  .meta({ id: 'PodFate', description: 'What becomes of one pod on a drained node.' });
export type PodFate = z.output<typeof podFate>;

export const readyCount = z
  .object({
    atSeconds: z.number().describe('From this time on.'),
    ready: z.int().describe('Ready pods that are not terminating.'),
  })
  .meta({ id: 'ReadyCount', description: "One step of a workload's availability." });
export type ReadyCount = z.output<typeof readyCount>;

export const workloadImpact = z
  .object({
    ...workloadFields,
    initialReady: z.int().describe('Its Ready pods at the start.'),
    minReady: z.int().describe('The fewest Ready pods that are not terminating, of any version.'),
    finalReady: z.int().describe('Its Ready pods at the end.'),
    finalPending: z.int().describe('Pods that exist at the end and have no node.'),
    downtimeSeconds: z.number().nullable().describe('How long it has no Ready pod; null if it never comes back.'),
    availability: z.array(readyCount).describe('Its Ready pods over time.'),
  })
  .meta({ id: 'WorkloadImpact', description: 'How a workload that lost a pod fares.' });
export type WorkloadImpact = z.output<typeof workloadImpact>;

export const drainAnswerFields = {
  ...answerFields,
  outcome: drainOutcome.describe("kubectl's result; with several nodes, that of the first that did not complete."),
  durationSeconds: z.number().nullable().describe('Until kubectl exits; null if it never does.'),
  recovered: z.boolean().describe('Whether every evicted replica is Ready again, off the drained nodes.'),
  recoveredAtSeconds: z.number().nullable().describe('When the last of them is.'),
  command: z.string().describe('The kubectl command.'),
  nodes: z.array(drainedNode).describe('The nodes, in the order of the drain.'),
  pods: z.array(podFate).describe("The snapshot's pods on those nodes."),
  workloads: z.array(workloadImpact).describe('Every workload that lost a pod, by preemption too.'),
  strandedPods: z.array(z.string()).describe('Replacements that never turn Ready.'),
  lostPods: z.array(z.string()).describe('Running pods that nothing replaces.'),
  lostEmptyDirs: z.array(z.string()).describe('Pods whose emptyDir data is deleted.'),
  blockers: z.array(blocker).describe('Why the drain does not complete.'),
  ...scalingFields,
  hints: z.array(hint).describe('What else bears on the result, such as an autoscaler.'),
  timeline: z.array(timelineEvent).describe('What happens, in time order.'),
  timing: z.array(assumedTiming).describe('The times that were assumed.'),
};

export const drainAnswer = z
  .object(drainAnswerFields)
  .meta({ id: 'DrainAnswer', description: 'What `kubectl drain` would do, second by second.' });
export type DrainAnswer = z.output<typeof drainAnswer>;

export const drainabilityRequest = z
  .strictObject({
    ...questionFields,
    selector: z.string().optional().describe("Judges only these nodes, in kubectl's -l syntax."),
    ...drainFlagFields,
  })
  .meta({ id: 'DrainabilityRequest', description: 'Asks what draining each node alone would do.' });
export type DrainabilityRequest = z.output<typeof drainabilityRequest>;

export const nodeDrainability = z
  .object({
    name: z.string().describe("The node's name."),
    outcome: drainOutcome.describe("kubectl's result."),
    durationSeconds: z.number().nullable().describe('Until kubectl exits; null if it never does.'),
    recovered: z.boolean().describe('Whether every evicted replica is Ready again elsewhere.'),
    outages: z
      .array(workloadRef)
      .nullable()
      .default(null)
      .describe('The workloads that drop to no Ready pod on the way. Null in a plan that release 0.1.0 saved.'),
    lostPods: z.array(z.string()).default([]).describe('Running pods that nothing replaces.'),
    nodesAdded,
    blockers: z.array(blocker).describe('Why it does not complete. Ask for the drain itself to get fixes.'),
  })
  .meta({ id: 'NodeDrainability', description: 'What draining one node alone would do.' });
export type NodeDrainability = z.output<typeof nodeDrainability>;

export const drainabilityAnswer = z
  .object({ ...answerFields, priceSources, nodes: z.array(nodeDrainability).describe('The nodes, by name.') })
  .meta({ id: 'DrainabilityAnswer', description: 'What draining each node alone would do.' });
export type DrainabilityAnswer = z.output<typeof drainabilityAnswer>;
