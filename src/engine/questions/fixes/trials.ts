import { type Fix, withFix } from '../../contract/common.js';
import type { QuestionOptions } from '../../contract/question.js';
import { InputError } from '../../base/input-error.js';
import type { Session } from '../../simulation/session.js';
import { applyChanges } from '../changes.js';

/** What one run of a question has to do. It is counted and not timed, so that the answer is repeatable. */
export interface Effort {
  readonly workloads: number;
  readonly pods: number;
}

/** In units of one look at one node. */
const COST = { workload: 1000, pod: 20, allTrials: 300_000 };
const MOST_TRIALS = 200;

/** Asks a question again with fixes applied, for as long as its allowance lasts. */
export class Trials<Request extends Pick<QuestionOptions, 'changes'>, Result> {
  private readonly results = new Map<string, Result | null>();
  private readonly allowance: number;

  /** The session's cluster must be as it was before the question ran. */
  constructor(
    private readonly session: Session,
    private readonly request: Request,
    private readonly run: (session: Session, request: Request) => Result,
    { workloads, pods }: Effort,
    fewest: number,
  ) {
    const cost = Math.max(1, workloads) * (session.cluster.nodes.all.length + COST.workload) + pods * COST.pod;
    this.allowance = Math.max(fewest, Math.min(MOST_TRIALS, Math.floor(COST.allTrials / cost)));
  }

  get exhausted(): boolean {
    return this.results.size >= this.allowance;
  }

  /** Null if the allowance is used up, or if the question would be refused. */
  resultOf(fix: Fix): Result | null {
    const key = JSON.stringify(fix.request);
    if (!this.results.has(key) && !this.exhausted) this.results.set(key, this.attempt(fix));
    return this.results.get(key) ?? null;
  }

  private attempt(fix: Fix): Result | null {
    const request = withFix(this.request, fix);
    try {
      return this.session.trial((trial) => {
        applyChanges(trial, request.changes?.slice(this.request.changes?.length));
        return this.run(trial, request);
      });
    } catch (error) {
      if (error instanceof InputError) return null;
      throw error;
    }
  }
}
