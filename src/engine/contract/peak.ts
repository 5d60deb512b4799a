import { z } from 'zod';
import { autoscalerMessage, scalingFields } from './autoscaling.js';
import { answerFields, count, namespaceName, seconds, workloadFields, workloadTarget } from './common.js';
import { fitAnswer, preemption } from './fit.js';
import { headroomLimit } from './headroom.js';
import { assumedTiming, questionFields } from './question.js';

/** What says which peak is meant, wherever one is asked about. */
export const peakFields = {
  multiplier: z
    .number()
    .min(1)
    .max(1000)
    .optional()
    .describe('Multiplies the replicas of Deployments and autoscaled workloads, in place of going to the maximum.'),
  namespaces: z.array(namespaceName).min(1).max(1000).optional().describe('Only workloads in these grow.'),
  overrides: z
    .array(
      z
        .strictObject({
          workload: workloadTarget.describe('The workload, in any namespace.'),
          replicas: count.describe('Its replicas at the peak.'),
        })
        .meta({ id: 'PeakOverride', description: "One workload's replicas at the peak." }),
    )
    .max(1000)
    .optional()
    .describe('Numbers for single workloads, which win over a maximum and the multiplier.'),
  lostZone: z
    .string()
    .min(1)
    .optional()
    .describe('A zone whose nodes fail as the peak starts, and which gets no more.'),
  nodeDeletedAfterSeconds: seconds
    .optional()
    .describe("When the lost zone's Node objects are deleted, as a cloud does. By default, never."),
};
export type PeakScenario = z.output<z.ZodObject<typeof peakFields>>;

export const peakRequest = z
  .strictObject({ ...questionFields, ...peakFields })
  .meta({ id: 'PeakRequest', description: 'Asks what happens if all workloads scale up at once.' });
export type PeakRequest = z.output<typeof peakRequest>;

export const workloadPeak = z
  .object({
    ...workloadFields,
    basis: z.enum(['MAXIMUM', 'MULTIPLIER', 'OVERRIDE', 'PRESENT']).meta({
      id: 'PeakBasis',
      description: 'Where `wanted` comes from. PRESENT is for a workload that does not grow, and loses a pod.',
    }),
    current: z.int().describe('Its replicas before the peak.'),
    wanted: z.int().describe('Its replicas at the peak.'),
    started: z.int().describe('How many of them have a place where they can run, in the end.'),
    readyAtSeconds: z.number().describe('When the last of those that start is Ready.'),
    message: z.string().nullable().describe('Why the next replica does not start.'),
    limitedBy: z.array(headroomLimit).describe('What runs out, the commonest first.'),
    autoscalerMessage,
  })
  .meta({ id: 'WorkloadPeak', description: 'How one workload fares at the peak.' });
export type WorkloadPeak = z.output<typeof workloadPeak>;

export const peakAnswer = z
  .object({
    ...answerFields,
    verdict: fitAnswer.shape.verdict.describe('As for a fit. A victim of preemption that finds no node is no failure.'),
    fits: z.boolean().describe('Whether every replica that is wanted starts.'),
    wanted: z.int().describe('The replicas that the listed workloads want.'),
    started: z.int().describe('How many of them start.'),
    durationSeconds: z.number().describe('Until the last replica that starts is Ready.'),
    workloads: z.array(workloadPeak).describe('Every workload that is scaled or loses a pod, by namespace and name.'),
    preemptions: z.array(preemption).describe('The pods that have to make room.'),
    lostNodes: z.array(z.string()).describe('The nodes of the lost zone.'),
    ...scalingFields,
    timing: z.array(assumedTiming).describe('The times that were assumed.'),
  })
  .meta({ id: 'PeakAnswer', description: 'What starts at the peak, what does not, and why.' });
export type PeakAnswer = z.output<typeof peakAnswer>;
