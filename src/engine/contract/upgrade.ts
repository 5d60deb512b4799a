import { z } from 'zod';
import { seconds, workloadRef } from './common.js';
import { blocker, commandFields, drainAnswerFields, drainFlagFields } from './drain.js';
import { questionFields } from './question.js';

const waveShare = z.int().min(0).max(1000);

export const KUBECTL_STRATEGIES = ['IN_PLACE', 'REPLACE'] as const;
const CLOUD_STRATEGIES = [
  'EKS',
  'EKS_MINIMAL',
  'GKE_SURGE',
  'GKE_BLUE_GREEN',
  'AKS',
  'TKE_REINSTALL',
  'TKE_IN_PLACE',
] as const;
export type CloudStrategy = (typeof CLOUD_STRATEGIES)[number];

export const whenBlocked = z
  .enum(['STOP', 'FORCE', 'QUARANTINE'])
  .meta({ id: 'WhenBlocked', description: 'What a cloud does with a node that it cannot drain.' });
export type WhenBlocked = z.output<typeof whenBlocked>;

const cloudUpgradeSettings = z
  .strictObject({
    maxSurge: waveShare.optional().describe('How many extra nodes join before a drain.'),
    maxUnavailable: waveShare.optional().describe('How many nodes a pool may be short of, or the size of a batch.'),
    soakSeconds: seconds.optional().describe("AKS's wait after each drain, or GKE's before it deletes the blue pool."),
    whenBlocked: whenBlocked.optional().describe("What the cloud does when a drain's time is up."),
  })
  .meta({ id: 'CloudUpgradeSettings', description: "A pool's upgrade settings. Each has the cloud's own default." });

/** Those, with the defaults filled in. */
export interface UpgradeSettings {
  maxSurge: number;
  maxUnavailable: number;
  timeoutSeconds: number;
  soakSeconds: number;
  whenBlocked: WhenBlocked;
}

export const upgradeRequest = z
  .strictObject({
    ...questionFields,
    nodes: z.array(z.string().min(1)).optional().describe('The nodes to upgrade.'),
    selector: z.string().optional().describe("The nodes, in kubectl's -l syntax; stands instead of `nodes`."),
    ...drainFlagFields,
    ...commandFields,
    strategy: z
      .enum([...KUBECTL_STRATEGIES, ...CLOUD_STRATEGIES, 'KARPENTER_DRIFT'])
      .meta({ id: 'UpgradeStrategy', description: 'Who upgrades the nodes, and how.' })
      .default('IN_PLACE')
      .describe('IN_PLACE uncordons each node again. REPLACE deletes it, and a copy joins. The others are managed.'),
    maxUnavailable: waveShare.default(1).describe('How many nodes the cluster may be short of at one time.'),
    maxSurge: waveShare
      .default(0)
      .describe('How many extra nodes join before a drain. A wave has `maxUnavailable` + `maxSurge` nodes.'),
    cloud: cloudUpgradeSettings
      .optional()
      .describe("For a cloud's strategy, in place of `maxUnavailable` and `maxSurge`."),
    nodeAwaySeconds: seconds.default(300).describe('How long a drained node takes to come back, or a new one to join.'),
    keepOrder: z.boolean().default(false).describe('Takes the nodes as listed, or by name, and plans no better order.'),
    taintWaitingNodes: z
      .boolean()
      .default(false)
      .describe('Taints the nodes that wait for their turn PreferNoSchedule, so that fewer pods move twice.'),
  })
  .meta({ id: 'UpgradeRequest', description: 'Asks how to upgrade nodes in waves, and what that would do.' });
export type UpgradeRequest = z.output<typeof upgradeRequest>;

export const wave = z
  .object({
    nodes: z.array(z.string()).describe('The nodes that are drained side by side.'),
    addedNodes: z.array(z.string()).describe('The nodes that join during the wave.'),
    startedAtSeconds: z.number().nullable().describe('When it starts; null if the upgrade stops before it.'),
    endedAtSeconds: z.number().nullable().describe('When its last node is back; null if that never happens.'),
    commands: z
      .array(z.string())
      .describe('The lines of a shell script for this wave alone; none if it is managed, or is never reached.'),
  })
  .meta({ id: 'Wave', description: 'Nodes that are upgraded together.' });
export type Wave = z.output<typeof wave>;

export const podMoves = z
  .object({
    pod: z.string().describe("The snapshot's pod, as namespace/name."),
    workload: workloadRef.describe('Its workload.'),
    moves: z.int().describe('How often it and its replacements are taken off a node.'),
    nodes: z.array(z.string()).describe('The nodes that it and its replacements run on, in order.'),
  })
  .meta({ id: 'PodMoves', description: 'How often one replica moves during an upgrade.' });
export type PodMoves = z.output<typeof podMoves>;

export const forcedPod = z
  .object({
    pod: z.string().describe('The pod, as namespace/name.'),
    node: z.string().describe('Its node.'),
    atSeconds: z.number().describe('When it is deleted.'),
    budgets: z.array(z.string()).describe('The budgets that this breaks, as namespace/name.'),
    cause: z.string().describe('Why the Eviction API would have refused.'),
  })
  .meta({ id: 'ForcedPod', description: 'A pod that a managed upgrade deletes against its budget.' });
export type ForcedPod = z.output<typeof forcedPod>;

export const upgradeAnswer = z
  .object({
    ...drainAnswerFields,
    outcome: drainAnswerFields.outcome.describe(
      'That of the first drain that does not complete, which ends the upgrade.',
    ),
    durationSeconds: z.number().nullable().describe('Until the last wave ends, or a cloud gives up; null if neither.'),
    command: z.string().describe("A shell script for all the waves, or the cloud's own calls. It stops at a failure."),
    noCommandReason: z.string().nullable().default(null).describe('Why `command` is empty, for a managed strategy.'),
    forcedPods: z.array(forcedPod).default([]).describe('The pods that a managed strategy forces out.'),
    waves: z.array(wave).describe('The waves, in order.'),
    moves: z.array(podMoves).describe('Every replica that moves, those that move most first.'),
    totalMoves: z.int().describe('The sum of their moves.'),
    firstBlocker: blocker.nullable().describe('What stops the upgrade.'),
  })
  .meta({ id: 'UpgradeAnswer', description: 'A plan for upgrading nodes, and what it would do, second by second.' });
export type UpgradeAnswer = z.output<typeof upgradeAnswer>;
