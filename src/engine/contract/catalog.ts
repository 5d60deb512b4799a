import type { z } from 'zod';
import { agreementAnswer, agreementRequest } from './agreement.js';
import { capacityAnswer, capacityRequest } from './capacity.js';
import { consolidateAnswer, consolidateRequest } from './consolidate.js';
import { costAnswer, costRequest } from './cost.js';
import { drainabilityAnswer, drainabilityRequest, drainAnswer, drainRequest } from './drain.js';
import { findingsAnswer, findingsRequest } from './findings.js';
import { explainRequest, fitAnswer, fitRequest } from './fit.js';
import { headroomAnswer, headroomRequest } from './headroom.js';
import { migrateAnswer, migrateRequest } from './migrate.js';
import { peakAnswer, peakRequest } from './peak.js';
import { podLimitsAnswer, podLimitsRequest } from './pod-limits.js';
import { scaleDownAnswer, scaleDownRequest } from './scale-down.js';
import { scaleUpAnswer, scaleUpRequest } from './scale-up.js';
import { resilienceAnswer, resilienceRequest } from './resilience.js';
import { upgradeAnswer, upgradeRequest } from './upgrade.js';

export interface QuestionContract {
  readonly method: 'GET' | 'POST';
  /** The last segment of its route, under `/v1/clusters/{cluster}/`. */
  readonly route: string;
  readonly request: z.ZodObject;
  readonly answer: z.ZodObject;
  /** Whether its host has to load the solver first. */
  readonly usesSolver?: true;
  /** Whether it gives the best that it has when its host says `isStopped`. */
  readonly answersWhenStopped?: true;
}

/** Every question, by its GraphQL name. An entry here is a REST route, an OpenAPI operation and a GraphQL query. */
export const QUESTIONS = {
  fit: { method: 'POST', route: 'fit', request: fitRequest, answer: fitAnswer },
  explain: { method: 'POST', route: 'explain', request: explainRequest, answer: fitAnswer },
  drain: { method: 'POST', route: 'drain', request: drainRequest, answer: drainAnswer },
  drainability: { method: 'GET', route: 'drainability', request: drainabilityRequest, answer: drainabilityAnswer },
  headroom: { method: 'POST', route: 'headroom', request: headroomRequest, answer: headroomAnswer },
  peak: { method: 'POST', route: 'peak', request: peakRequest, answer: peakAnswer },
  migrate: { method: 'POST', route: 'migrate', request: migrateRequest, answer: migrateAnswer },
  scaleUp: { method: 'POST', route: 'scale-up', request: scaleUpRequest, answer: scaleUpAnswer, usesSolver: true },
  scaleDown: { method: 'POST', route: 'scale-down', request: scaleDownRequest, answer: scaleDownAnswer },
  consolidate: {
    method: 'POST',
    route: 'consolidate',
    request: consolidateRequest,
    answer: consolidateAnswer,
    answersWhenStopped: true,
    usesSolver: true,
  },
  findings: { method: 'GET', route: 'findings', request: findingsRequest, answer: findingsAnswer },
  podLimits: { method: 'GET', route: 'pod-limits', request: podLimitsRequest, answer: podLimitsAnswer },
  upgrade: { method: 'POST', route: 'upgrade', request: upgradeRequest, answer: upgradeAnswer },
  resilience: { method: 'POST', route: 'resilience', request: resilienceRequest, answer: resilienceAnswer },
  capacity: { method: 'GET', route: 'capacity', request: capacityRequest, answer: capacityAnswer },
  cost: { method: 'GET', route: 'cost', request: costRequest, answer: costAnswer },
  agreement: { method: 'GET', route: 'agreement', request: agreementRequest, answer: agreementAnswer },
} as const satisfies Record<string, QuestionContract>;

export type QuestionName = keyof typeof QUESTIONS;
export type RequestOf<Name extends QuestionName> = z.output<(typeof QUESTIONS)[Name]['request']>;
export type AnswerOf<Name extends QuestionName> = z.output<(typeof QUESTIONS)[Name]['answer']>;
