import { z } from 'zod';
import { currency, moneyFields } from '../../engine/contract/bill.js';
import { answerFields } from '../../engine/contract/common.js';
import { fitAnswer, fitRequest } from '../../engine/contract/fit.js';
import { allowPreemption } from '../answers/gist.js';
import { planSummary } from '../answers/summary.js';
import { cluster } from '../clusters/clusters.schemas.js';
import { clusterName } from '../platform/schema/cluster-name.js';

const selector = z.string().optional().describe("Only the clusters with these labels, in kubectl's -l syntax.");
const figure = (description: string): z.ZodNullable<z.ZodInt> => z.int().nullable().describe(description);

const rowFields = {
  cluster: cluster.shape.name,
  labels: cluster.shape.labels,
  snapshotId: z.string().nullable().describe('Its latest snapshot.'),
  takenAt: z.string().nullable().describe('When that was taken, as an ISO date.'),
  errorCode: z.string().nullable().describe('Why figures are missing, such as SNAPSHOT_NOT_FOUND.'),
  errorMessage: z.string().nullable().describe('The same in words.'),
};

export const fleetQuery = z.strictObject({ selector });
export type FleetQuery = z.output<typeof fleetQuery>;

export const fleetRow = z
  .object({
    ...rowFields,
    snapshotAgeSeconds: z.number().nullable().describe('The age of the latest snapshot.'),
    kubernetesVersion: z.string().nullable().describe("That of the settings, or else the snapshot's."),
    nodes: figure('Without serverless ones.'),
    pendingPods: figure('Pods that have no node.'),
    tightestResource: z.string().nullable().describe('The resource of which the largest share is requested.'),
    tightestShare: z.number().nullable().describe('Requested over allocatable, for that resource.'),
    checkedSnapshotAt: z
      .string()
      .nullable()
      .describe('When the oldest snapshot behind the figures below was taken. A job works them out, so they can lag.'),
    undrainableNodes: figure('Nodes on which a routine drain would not complete.'),
    unrecoverableNodes: figure('Nodes on which it would, but leave a replica that is not Ready again.'),
    errorFindings: figure('Findings with the severity ERROR.'),
    warningFindings: figure('Findings with the severity WARNING.'),
    infoFindings: figure('Findings with the severity INFO.'),
    agreement: z.number().nullable().describe("The share of the snapshot's facts that the model gives too."),
    disagreements: figure('The facts that it does not give.'),
    ...moneyFields,
    idleHourlyCost: z.number().nullable().describe('The part of `hourlyCost` that no pod requests.'),
    currency,
    unpricedNodes: figure('Nodes whose price is unknown.'),
  })
  .meta({ id: 'FleetRow', description: "A cluster's stored figures as one flat row. What is not known is null." });
export type FleetRow = z.output<typeof fleetRow>;

export const fleetAnswer = z
  .object({ rows: z.array(fleetRow).describe('By name.') })
  .meta({ id: 'FleetAnswer', description: 'The clusters that the caller may see.' });
export type FleetAnswer = z.output<typeof fleetAnswer>;

export const fleetFitRequest = fitRequest
  .omit({ snapshot: true, save: true, verdicts: true })
  .extend({
    selector,
    clusters: z.array(clusterName).min(1).max(5000).optional().describe('Names the clusters, instead of `selector`.'),
    allowPreemption,
  })
  .meta({ id: 'FleetFitRequest', description: 'Asks on which clusters a manifest fits.' });
export type FleetFitRequest = z.output<typeof fleetFitRequest>;

export const fleetFitRow = z
  .object({
    ...rowFields,
    verdict: fitAnswer.shape.verdict.nullable().describe('As for a fit; null after an error.'),
    passed: z.boolean().describe('Whether it fits for certain, and without preemption unless that is allowed.'),
    headline: planSummary.shape.headline
      .nullable()
      .describe("The fit's result and what speaks against it; null after an error."),
    safety: planSummary.shape.safety.nullable().describe('How safe that is; null likewise.'),
    requested: figure('The replicas that are asked for.'),
    placed: figure('Those that end up on a node.'),
    nodesAdded: figure('The nodes that come for them.'),
    ...moneyFields,
    currency,
    message: z.string().nullable().describe('The first thing that stands in its way.'),
    warnings: answerFields.warnings,
  })
  .meta({ id: 'FleetFitRow', description: 'How a manifest fits on one cluster, and what it adds to the bill.' });
export type FleetFitRow = z.output<typeof fleetFitRow>;

export const fleetFitAnswer = z
  .object({ rows: z.array(fleetFitRow).describe('By name.') })
  .meta({ id: 'FleetFitAnswer', description: 'On which clusters a manifest fits.' });
export type FleetFitAnswer = z.output<typeof fleetFitAnswer>;
