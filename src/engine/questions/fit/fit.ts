import type { FitAnswer, FitRequest } from '../../contract/fit.js';
import type { Question } from '../question.js';
import { simulateFit } from './simulate-fit.js';

/** Does this manifest fit, and why not on each node? */
export const fit: Question<FitRequest, FitAnswer> = (session, request) => simulateFit(session, request).answer;
