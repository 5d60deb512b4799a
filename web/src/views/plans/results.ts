import type { ComponentType } from 'preact';
import type { AnswerOf, InputOf, QuestionName } from '../../api/ask.js';
import { AgreementResult } from '../agreement/agreement-result.js';
import { FindingsResult } from '../cluster/findings.js';
import { CostResult } from '../cost/cost-result.js';
import { FitResult } from '../fit/fit-result.js';
import { PeakResult } from '../peak/peak-result.js';
import { DrainResult, UpgradeResult } from '../drain/drain-result.js';
import { MigrateResult } from '../migrate/migrate-result.js';
import { DrainabilityResult, ResilienceResult } from '../resilience/scenarios.js';
import { ConsolidateResult } from '../savings/consolidate-result.js';
import { ScaleDownResult } from '../savings/scale-down-result.js';
import { HeadroomResult, ScaleUpResult } from './room-results.js';

export type Result<Name extends QuestionName> = ComponentType<{ answer: AnswerOf<Name>; request: InputOf<Name> }>;

/** What a saved plan's page shows under the verdict: the same as the question's own view. */
export const RESULTS: { readonly [Name in QuestionName]?: Result<Name> } = {
  fit: FitResult,
  explain: FitResult,
  peak: PeakResult,
  agreement: AgreementResult,
  findings: FindingsResult,
  cost: CostResult,

  drain: DrainResult,
  upgrade: UpgradeResult,
  scaleDown: ScaleDownResult,
  consolidate: ConsolidateResult,
  migrate: MigrateResult,
  drainability: DrainabilityResult,
  resilience: ResilienceResult,
  headroom: HeadroomResult,
  scaleUp: ScaleUpResult,
};
