import { z } from 'zod';
import { clusterName } from '../platform/schema/cluster-name.js';
import { answerFields, snapshotRef } from '../../engine/contract/common.js';
import { workloadHeadroom } from '../../engine/contract/headroom.js';
import { connectionOf, pageArgs, pageOf } from '../platform/paging.js';
import { watchedQuestion, watchRequest } from './watched-questions.js';

export const watchName = clusterName.describe("The watch's name.");

const watchedWorkload = workloadHeadroom
  .omit({ placements: true, injectedContainers: true })
  .meta({ id: 'WatchedWorkload', description: "A workload's headroom in one snapshot." });

const watchError = z
  .object({
    code: z.string().describe('The code that the question would have given, such as WORKLOAD_NOT_FOUND.'),
    message: z.string().describe('What went wrong.'),
  })
  .meta({ id: 'WatchError', description: 'Why a watch has no answer for a snapshot.' });

export const watchResult = z
  .object({
    snapshot: snapshotRef.describe('The snapshot that was asked, which may have been deleted since.'),
    revision: z.int().describe("The watch's revision that asked."),
    release: z.string().describe('The release of Stowage that answered.'),
    createdAt: z.string().describe('When it was worked out, as an ISO date.'),
    question: watchedQuestion.default('headroom').describe('What that revision asked.'),
    verdict: z
      .string()
      .nullable()
      .describe("A fit's or a peak's verdict, a drain's outcome, RECOVERS, DOES_NOT_RECOVER or NOTHING_TESTED."),
    passed: z
      .boolean()
      .nullable()
      .describe('Whether the verdict is a yes. Both are null for headroom, and after an error.'),
    reasons: z.array(z.string()).default([]).describe('The first few things that stand in the way.'),
    workloads: z.array(watchedWorkload).describe("For headroom: the workloads, in the manifest's order."),
    warnings: answerFields.warnings,
    error: watchError.nullable().describe('Why there is no answer.'),
  })
  .meta({ id: 'WatchResult', description: "A watch's answer for one snapshot." });
export type WatchResult = z.output<typeof watchResult>;
export type WatchOutcome = Pick<WatchResult, 'workloads' | 'warnings' | 'error'> &
  Partial<Pick<WatchResult, 'question' | 'verdict' | 'passed' | 'reasons'>>;

export const watch = z
  .object({
    cluster: z.string().describe("The cluster's name."),
    name: z.string().describe("The watch's name."),
    question: watchedQuestion.describe('What it asks.'),
    revision: z.int().describe('Starts at 1, and rises when the request is replaced by another.'),
    createdAt: z.string().describe('When it was created, as an ISO date.'),
    updatedAt: z.string().describe('When its revision last rose, as an ISO date.'),
    request: z.record(z.string(), z.unknown()).describe('The question. Its manifests have lost their secret fields.'),
    latest: watchResult.nullable().describe('The newest result of this revision; null until there is one.'),
  })
  .meta({ id: 'Watch', description: 'A saved question that is answered for each new snapshot.' });
export type Watch = z.output<typeof watch>;

export const watchArgs = z.strictObject({ cluster: clusterName, name: watchName });
export type WatchArgs = z.output<typeof watchArgs>;
export const putWatchArgs = watchArgs.extend(watchRequest.shape);
export const watchResultsArgs = watchArgs.extend(pageArgs.shape);

export const watchPage = pageOf(watch);
export const watchResultPage = pageOf(watchResult);
export const watchResultConnection = connectionOf(watchResult);
