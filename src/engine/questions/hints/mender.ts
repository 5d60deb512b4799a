import type { Fix, Hint } from '../../contract/common.js';
import type { QuestionOptions } from '../../contract/question.js';
import type { Session } from '../../simulation/session.js';
import { isInapplicable } from '../fixes/edits.js';
import { type Ladder, together } from '../fixes/fix.js';
import { type Effort, Trials } from '../fixes/trials.js';
import { suspicionsOf } from './index.js';
import type { Subject, Suspicion } from './subject.js';

/** A workload at the end of a run. */
export interface Standing {
  readonly fits: boolean;
  /** Must be called before the run's fork ends. */
  subject(): Subject;
}

/** By workload key. */
export type Standings = ReadonlyMap<string, Standing>;

type Asked = Pick<QuestionOptions, 'changes'>;

interface Outcome {
  readonly failing: ReadonlySet<string>;
  /** For each workload whose fix was being tried, what it still suffers from. */
  readonly suspicions: ReadonlyMap<string, readonly Suspicion[]>;
}

const FEWEST_TRIALS = 3;
const MOST_CHAINED = 3;

export function failingIn(standings: Standings): Set<string> {
  return new Set([...standings].filter(([, { fits }]) => !fits).map(([key]) => key));
}

/** Turns suspicions into hints. A fix works if its workload then fits, and so does every one that did before. */
export class Mender<Request extends Asked> {
  private readonly trials: Trials<Request, Outcome>;
  private wanted: string | null = null;

  /** The session's cluster must be as it was before the question ran; `run` runs it from there. */
  constructor(
    session: Session,
    request: Request,
    run: (session: Session, request: Request) => Standings,
    effort: Effort,
    private readonly failing: ReadonlySet<string>,
  ) {
    const outcomeOf = (trial: Session, fixed: Request): Outcome => {
      const standings = run(trial, fixed);
      const open = [...standings].filter(([key, { fits }]) => key === this.wanted && !fits);
      const suspicions = new Map(open.map(([key, standing]) => [key, suspicionsOf(standing.subject())]));
      return { failing: failingIn(standings), suspicions };
    };
    this.trials = new Trials(session, request, outcomeOf, effort, FEWEST_TRIALS);
  }

  hints(workload: string, suspicions: readonly Suspicion[]): Hint[] {
    return suspicions.flatMap((suspicion): Hint[] => {
      const { code, message } = suspicion;
      const found = this.mend(workload, suspicion, []);
      if (typeof message === 'string') return [{ code, message, fix: found?.fix ?? null }];
      return found ? [{ code, message: message(found.step), fix: found.fix }] : [];
    });
  }

  firstFix(workload: string, remedies: readonly Ladder[]): Fix | null {
    return this.mend(workload, { remedies }, [])?.fix ?? null;
  }

  private mend(
    workload: string,
    { remedies, mayHideMore }: Pick<Suspicion, 'remedies' | 'mayHideMore'>,
    earlier: readonly Fix[],
  ): { fix: Fix; step: number } | null {
    for (const ladder of remedies) {
      if (isInapplicable(ladder.at(ladder.steps - 1))) continue;
      const fixAt = (step: number): Fix => together([...earlier, ladder.at(step)]);
      const diagnosed = mayHideMore ? workload : null;
      const step = firstStep(ladder.steps, (at) => this.works(workload, this.outcomeOf(fixAt(at), diagnosed)));
      if (step !== null) return { fix: fixAt(step), step };
      if (!mayHideMore || earlier.length >= MOST_CHAINED) continue;
      for (const next of this.outcomeOf(fixAt(0), workload)?.suspicions.get(workload) ?? []) {
        const found = this.mend(workload, next, [...earlier, ladder.at(0)]);
        if (found) return { fix: found.fix, step: 0 };
      }
    }
    return null;
  }

  private outcomeOf(fix: Fix, diagnosed: string | null): Outcome | null {
    this.wanted = diagnosed;
    return this.trials.resultOf(fix);
  }

  private works(workload: string, outcome: Outcome | null): boolean {
    return outcome !== null && [...outcome.failing].every((key) => key !== workload && this.failing.has(key));
  }
}

/** The first step that works. That is nearly always the first of all, so it is tried before any halving. */
function firstStep(steps: number, works: (step: number) => boolean): number | null {
  if (works(0)) return 0;
  let [low, high] = [0, steps - 1];
  if (high === 0 || !works(high)) return null;
  while (high - low > 1) {
    const middle = low + Math.floor((high - low) / 2);
    if (works(middle)) high = middle;
    else low = middle;
  }
  return high;
}
