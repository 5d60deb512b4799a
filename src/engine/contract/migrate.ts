import { z } from 'zod';
import { answerFields, workloadRef } from './common.js';
import { blocker, commandFields, drainFlagFields, drainOutcome, workloadImpact } from './drain.js';
import { priceSources } from './prices.js';
import { assumedTiming, questionFields } from './question.js';
import { wave } from './upgrade.js';

export const migrateRequest = z
  .strictObject({
    ...questionFields,
    pool: z.string().min(1).describe('The pool to move.'),
    instanceTypes: z.array(z.string().min(1)).min(1).max(20).describe('The types to compare.'),
    waveSize: z.int().min(1).max(1000).default(1).describe('How many old nodes are drained side by side.'),
    maxUtilization: z
      .number()
      .min(0.1)
      .max(1)
      .default(1)
      .describe("The share of the new nodes' room, after their DaemonSet pods, that the pool's pods may fill."),
    ...drainFlagFields,
    ...commandFields,
  })
  .meta({ id: 'MigrateRequest', description: 'Asks what moving a pool to another instance type takes.' });
export type MigrateRequest = z.output<typeof migrateRequest>;

export const nodeRoom = z
  .object({
    cpu: z.number().describe('Allocatable, in cores.'),
    memory: z.number().describe('Allocatable, in bytes.'),
    podSlots: z.int().describe("The kubelet's max pods."),
    podIps: z.int().nullable().describe('The pods that can get an address; null where no limit is known.'),
    daemonPods: z.int().describe('Its DaemonSet and static pods.'),
    daemonCpu: z.number().describe('What they request, in cores.'),
    daemonMemory: z.number().describe('What they request, in bytes.'),
  })
  .meta({ id: 'NodeRoom', description: 'What some nodes have in all, and what their own pods take of it.' });
export type NodeRoom = z.output<typeof nodeRoom>;

const layoutFields = {
  nodes: z.int().describe('How many nodes there are.'),
  zones: z
    .array(
      z
        .object({ zone: z.string().nullable().describe('The zone.'), nodes: z.int().describe('Its nodes.') })
        .meta({ id: 'ZoneCount', description: "A pool's nodes in one zone." }),
    )
    .describe('The nodes by zone.'),
  room: nodeRoom.describe('Their room in all.'),
};

export const poolLayout = z
  .object({ instanceTypes: z.array(z.string()).describe("Its nodes' types."), ...layoutFields })
  .meta({ id: 'PoolLayout', description: 'A pool as it is.' });
export type PoolLayout = z.output<typeof poolLayout>;

export const migrationOption = z
  .object({
    instanceType: z.string().describe('The new type.'),
    works: z.boolean().describe('Whether every drain completes, and every replica is Ready again.'),
    message: z.string().nullable().describe('Why it does not work.'),
    doubt: z.string().nullable().describe('Why pods may not run although they are placed, such as a new architecture.'),
    ...layoutFields,
    nodesByTotals: z.int().describe('How many the totals of requests ask for. Placement can need more.'),
    hourlyCostDuring: z.number().nullable().describe('The old and the new nodes together; null if a price is unknown.'),
    hourlyCostAfter: z.number().nullable().describe('The new nodes; null if their price is unknown.'),
    changes: z.array(z.record(z.string(), z.unknown())).describe("Adds the new nodes, in any question's `changes`."),
    outcome: drainOutcome.describe('That of the first drain that does not complete.'),
    durationSeconds: z.number().nullable().describe('From the new nodes being Ready until the last old one is gone.'),
    waves: z.array(wave).describe('The drains, in order.'),
    command: z.string().describe('A shell script for all the waves; empty unless it works.'),
    blockers: z.array(blocker).describe('Why a drain does not complete.'),
    strandedPods: z.array(z.string()).describe('Replacements that never turn Ready.'),
    lostPods: z.array(z.string()).describe('Running pods that nothing replaces.'),
    lostEmptyDirs: z.array(z.string()).describe('Pods whose emptyDir data is deleted.'),
    podsElsewhere: z.int().describe('The replicas that kube-scheduler sends to nodes outside the pool.'),
    workloads: z.array(workloadImpact).describe('Every workload that loses a pod.'),
  })
  .meta({ id: 'MigrationOption', description: 'The pool on one new type, and the simulated way there.' });
export type MigrationOption = z.output<typeof migrationOption>;

export const pinnedPod = z
  .object({
    pod: z.string().describe('The pod, as namespace/name.'),
    workload: workloadRef.describe('Its workload.'),
    node: z.string().describe('Its node.'),
    zone: z.string().nullable().describe("That node's zone."),
    claim: z.string().describe('The claim whose disk pins it.'),
    pinnedTo: z
      .enum(['NODE', 'ZONE'])
      .meta({ id: 'DiskReach', description: 'Where a disk can be used. One that is on a NODE cannot move at all.' }),
  })
  .meta({ id: 'PinnedPod', description: 'A pod that has to stay where its disk is.' });
export type PinnedPod = z.output<typeof pinnedPod>;

export const migrateAnswer = z
  .object({
    ...answerFields,
    pool: z.string().describe('The pool.'),
    current: poolLayout.describe('The pool as it is.'),
    hourlyCostBefore: z.number().nullable().describe("The pool's nodes; null if a price is unknown."),
    options: z.array(migrationOption).describe('Those that work first; then no doubt, cheapest, and fewest nodes.'),
    pinnedPods: z.array(pinnedPod).describe("The pool's pods whose disks tie them to a node or a zone."),
    priceSources,
    timing: z.array(assumedTiming).describe('The times that were assumed.'),
  })
  .meta({ id: 'MigrateAnswer', description: 'A pool on each of some other types, compared.' });
export type MigrateAnswer = z.output<typeof migrateAnswer>;
