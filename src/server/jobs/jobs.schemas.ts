import { z } from 'zod';
import { connectionOf, pageOf } from '../platform/paging.js';

const jobState = z
  .enum(['QUEUED', 'RUNNING', 'SUCCEEDED', 'FAILED', 'CANCELLED'])
  .meta({ id: 'JobState', description: 'Where a job stands. SUCCEEDED means that it has an answer, yes or no.' });

const jobError = z
  .object({
    code: z.string().describe('A stable code, such as NODE_NOT_FOUND.'),
    message: z.string().describe('What went wrong.'),
  })
  .meta({ id: 'JobError', description: 'Why a job has no answer.' });

export const job = z
  .object({
    id: z.string().describe("The job's id."),
    cluster: z.string().describe("The cluster's name."),
    snapshotId: z.string().describe('The snapshot that is asked.'),
    question: z.string().describe("The question's name, such as `drainability`."),
    state: jobState.describe('Where it stands.'),
    progress: z.number().describe('The share that is done, from 0 to 1. Some questions report none before they end.'),
    hasAnswer: z.boolean().describe('True once it has succeeded, or has been cancelled and gave its best so far.'),
    error: jobError.nullable().describe('Why it failed, if it did.'),
    createdAt: z.string().describe('When it was asked for, as an ISO date.'),
    endedAt: z.string().nullable().describe('When it succeeded, failed or was cancelled.'),
    expiresAt: z.string().nullable().describe('When it is deleted with its answer; null until it has ended.'),
  })
  .meta({ id: 'Job', description: 'A question that is answered in the background.' });
export type Job = z.output<typeof job>;

export const jobAnswer = z.record(z.string(), z.unknown()).describe("The question's answer.");
export const jobArgs = z.strictObject({ id: job.shape.id });
export const jobPage = pageOf(job);
export const jobConnection = connectionOf(job);
