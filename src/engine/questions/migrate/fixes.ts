import type { MigrateRequest, MigrationOption } from '../../contract/migrate.js';
import type { Session } from '../../simulation/session.js';
import { type Diagnosis, withFixes } from '../drain/fixes.js';
import { moveOf, simulateMove } from './simulate-move.js';
import { sizingOf } from './sizing.js';

/** Each trial sizes the pool anew, which is several whole moves. */
const MOST_OPTIONS = 3;
const MOST_NODES = 100;
/** No number of its nodes cures these, so the remedy is another type, and not a looser budget. */
const FAULTS_OF_THE_TYPE = ['REPLACEMENT_UNSCHEDULABLE', 'REPLACEMENT_WITHOUT_IP'];

/** Gives the blockers of the best options a fix with which the question was asked again. */
export function withCheckedFixes(
  session: Session,
  request: MigrateRequest,
  options: readonly MigrationOption[],
  diagnoses: ReadonlyMap<string, Diagnosis>,
): MigrationOption[] {
  const curable = options.filter(
    ({ blockers }) => blockers.length > 0 && !blockers.some(({ code }) => FAULTS_OF_THE_TYPE.includes(code)),
  );
  const tried = curable.filter(({ nodes }) => nodes <= MOST_NODES).slice(0, MOST_OPTIONS);
  if (tried.length < curable.length) {
    const message = `Fixes are tried for ${MOST_OPTIONS} types, of up to ${MOST_NODES} nodes. For another, ask for a drain with its "changes".`;
    session.warnings.add('FIXES_NOT_TRIED', 'migrate', message, 'INFO');
  }
  return options.map((option) => {
    const diagnosis = tried.includes(option) && diagnoses.get(option.instanceType);
    if (!diagnosis) return option;
    const blockers = withFixes(session, request, option.blockers, diagnosis, (trial, fixed) => {
      const move = moveOf(trial.cluster, fixed, option.instanceType);
      return simulateMove(trial, move, sizingOf(trial, move).counts);
    });
    return { ...option, blockers };
  });
}
