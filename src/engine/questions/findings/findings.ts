import type { Fix, Severity } from '../../contract/common.js';
import type { FindingsAnswer, FindingsRequest } from '../../contract/findings.js';
import { InputError } from '../../base/input-error.js';
import { compareText } from '../../base/collections.js';
import { byWorkload } from '../../model/workload.js';
import type { Session } from '../../simulation/session.js';
import { applyChanges } from '../changes.js';
import type { Question } from '../question.js';
import { affinityDrift } from './affinity-drift.js';
import type { Audit, Observation } from './audit.js';
import { closedBudgets, overlappingBudgets } from './budgets.js';
import { pinnedNodes } from './pinned-nodes.js';
import { podRoom } from './pod-room.js';
import { refusedPods } from './refused-pods.js';
import { stallingRollouts } from './rollouts.js';
import { replicasOnOneNode, singleEligibleNode } from './single-node.js';
import { versionDifferences } from './versions.js';

const AUDITS: readonly Audit[] = [
  affinityDrift,
  singleEligibleNode,
  replicasOnOneNode,
  closedBudgets,
  overlappingBudgets,
  refusedPods,
  stallingRollouts,
  podRoom,
  pinnedNodes,
  versionDifferences,
];

const RANK: Readonly<Record<Severity, number>> = { INFO: 0, WARNING: 1, ERROR: 2 };

/** Trying a fix takes a simulation, and a large cluster can have thousands of findings of one kind. */
const MOST_FIXES_OF_A_CODE = 25;

function firstThatWorks(session: Session, mending: NonNullable<Observation['mending']>): Fix | null {
  const remedy = mending.remedies.find(({ changes }) =>
    session.trial((trial) => {
      try {
        applyChanges(trial, changes);
      } catch (error) {
        // Such as a limit on nodes or replicas: it rules out the remedy, not the audit.
        if (error instanceof InputError) return false;
        throw error;
      }
      return mending.isMended(trial);
    }),
  );
  return remedy ? { description: remedy.description, request: { changes: remedy.changes } } : null;
}

/** What in this snapshot is likely to cause trouble? */
export const findings: Question<FindingsRequest, FindingsAnswer> = (session, { namespace, severity = 'INFO' }) => {
  const { workloads: table } = session.cluster;
  const workloads = (namespace === undefined ? table.all : table.inNamespace(namespace)).sort((a, b) =>
    byWorkload(a.ref, b.ref),
  );
  const observations = AUDITS.flatMap((audit, done) => {
    // Trying the fixes counts as one more step.
    session.host.progress(done, AUDITS.length + 1);
    return audit(session, { namespace, workloads });
  })
    .filter((observation) => RANK[observation.severity] >= RANK[severity])
    .sort(
      (a, b) => RANK[b.severity] - RANK[a.severity] || compareText(a.code, b.code) || compareText(a.subject, b.subject),
    );

  const tried = new Map<string, number>();
  return {
    findings: observations.map(({ mending, ...finding }) => {
      if (!mending?.remedies.length) return { ...finding, fix: null };
      const count = (tried.get(finding.code) ?? 0) + 1;
      tried.set(finding.code, count);
      if (count <= MOST_FIXES_OF_A_CODE) return { ...finding, fix: firstThatWorks(session, mending) };
      const message = `Fixes were tried for only the first ${MOST_FIXES_OF_A_CODE} findings with this code.`;
      session.warnings.add('FIXES_NOT_TRIED', finding.code, message, 'INFO');
      return { ...finding, fix: null };
    }),
  };
};
