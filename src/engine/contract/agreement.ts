import { z } from 'zod';
import { answerFields } from './common.js';
import { questionFields } from './question.js';

/** It is about the snapshot as it was taken, and so takes no what-if. */
export const agreementRequest = z
  .strictObject(questionFields)
  .omit({ changes: true })
  .meta({ id: 'AgreementRequest', description: 'Asks how far Stowage can be believed on a snapshot.' });
export type AgreementRequest = z.output<typeof agreementRequest>;

export const agreementCode = z
  .enum(['RUNNING_POD', 'PENDING_POD', 'BUDGET_STATUS', 'QUOTA_STATUS', 'DAEMON_SET_COUNT', 'NODE_ALLOCATABLE'])
  .meta({ id: 'AgreementCode', description: 'A sort of fact that a snapshot records, and that Stowage can work out.' });
export type AgreementCode = z.output<typeof agreementCode>;

export const agreementCheck = z
  .object({
    code: agreementCode.describe('What was put to the model.'),
    checked: z.int().describe('How many such facts the snapshot has.'),
    agreed: z.int().describe('How many of them the model gives too.'),
  })
  .meta({ id: 'AgreementCheck', description: 'How one sort of fact fared.' });
export type AgreementCheck = z.output<typeof agreementCheck>;

export const disagreement = z
  .object({
    code: agreementCode.describe('The check that found it.'),
    subject: z.string().describe('The object, as "Kind namespace/name" or "Node name".'),
    message: z.string().describe('What the cluster says, what the model says, and the likely cause.'),
    count: z.int().describe('How many objects disagree in this way: the subject, and others of its workload or type.'),
  })
  .meta({ id: 'Disagreement', description: 'A fact of the snapshot that the model would not have given.' });
export type Disagreement = z.output<typeof disagreement>;

export const agreementAnswer = z
  .object({
    ...answerFields,
    checks: z.array(agreementCheck).describe('Every check, also those that had nothing to look at.'),
    disagreements: z.array(disagreement).describe('By check, then by subject.'),
  })
  .meta({ id: 'AgreementAnswer', description: "The snapshot's own facts, put to the model." });
export type AgreementAnswer = z.output<typeof agreementAnswer>;
