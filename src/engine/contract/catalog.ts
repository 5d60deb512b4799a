import type { z } from 'zod';
import { drainabilityAnswer, drainabilityRequest, drainAnswer, drainRequest } from './drain.js';
import { explainRequest, fitAnswer, fitRequest } from './fit.js';

export interface QuestionContract {
  readonly method: 'GET' | 'POST';
  /** The last segment of its route, under `/v1/clusters/{cluster}/`. */
  readonly route: string;
  readonly request: z.ZodObject;
  readonly answer: z.ZodObject;
}

/** Every question, by its GraphQL name. An entry here is a REST route, an OpenAPI operation and a GraphQL query. */
export const QUESTIONS = {
  fit: { method: 'POST', route: 'fit', request: fitRequest, answer: fitAnswer },
  explain: { method: 'POST', route: 'explain', request: explainRequest, answer: fitAnswer },
  drain: { method: 'POST', route: 'drain', request: drainRequest, answer: drainAnswer },
  drainability: { method: 'GET', route: 'drainability', request: drainabilityRequest, answer: drainabilityAnswer },
} as const satisfies Record<string, QuestionContract>;

export type QuestionName = keyof typeof QUESTIONS;
export type RequestOf<Name extends QuestionName> = z.output<(typeof QUESTIONS)[Name]['request']>;
export type AnswerOf<Name extends QuestionName> = z.output<(typeof QUESTIONS)[Name]['answer']>;
