import { z } from 'zod';
import { type QuestionName, QUESTIONS } from '../../engine/contract/catalog.js';
import { snapshotRef } from '../../engine/contract/common.js';
import { clusterSettings } from '../../engine/contract/settings.js';
import { planSummary } from '../answers/summary.js';
import { connectionOf, pageOf } from '../platform/paging.js';

export const QUESTION_NAMES = Object.keys(QUESTIONS) as QuestionName[];

export const plan = z
  .object({
    id: z.string().describe("The plan's id."),
    cluster: z.string().describe("The cluster's name."),
    snapshot: snapshotRef.describe('The snapshot that was asked.'),
    createdAt: z.string().describe('When it was saved, as an ISO date.'),
    question: z.string().describe("The question's name, such as `fit` or `drain`."),
    result: z.string().nullable().describe("The answer's `verdict` or `outcome`, where it has one."),
    summary: planSummary.nullable().describe('Null for a plan of release 0.1.0, until shortly after the upgrade.'),
    release: z.string().describe('The release of Stowage that gave the answer.'),
    settings: clusterSettings.describe("The cluster's settings at the time."),
  })
  .meta({ id: 'Plan', description: 'A saved question and answer.' });
export type Plan = z.output<typeof plan>;

export const planBody = z.object({
  request: z.record(z.string(), z.unknown()).describe('The question. Its manifests have lost their secret fields.'),
  answer: z.record(z.string(), z.unknown()).describe('The answer, as it was given.'),
});

export const planDetail = plan
  .extend(planBody.shape)
  .meta({ id: 'PlanDetail', description: 'A saved plan, with its question and answer.' });

export const planQuery = z.object({
  withDefaults: z.boolean().optional().describe('Gives the answer the fields that later releases have added.'),
});
export type PlanQuery = z.output<typeof planQuery>;

export const planArgs = z.strictObject({ id: plan.shape.id });
export const planPage = pageOf(plan);
export const planConnection = connectionOf(plan);
