import type { Fix, Severity } from '../../contract/common.js';
import type { FindingsAnswer, FindingsRequest } from '../../contract/findings.js';
import { InputError } from '../../base/input-error.js';
import { compareText } from '../../base/collections.js';
import { boundsOf } from '../../model/replica-bounds.js';
import { byWorkload, refOf, workloadKey } from '../../model/workload.js';
import type { Session } from '../../simulation/session.js';
import { applyChanges } from '../changes.js';
import { simulateFit } from '../fit/simulate-fit.js';
import { prepareManifest } from '../manifest.js';
import type { Question } from '../question.js';
import { affinityDrift } from './affinity-drift.js';
import type { Audit, Observation } from './audit.js';
import { closedBudgets, overlappingBudgets } from './budgets.js';
import { notReadyNodes, pendingPods } from './health.js';
import { beyondCapacity, wouldNotRun } from './manifest.js';
import { pinnedNodes } from './pinned-nodes.js';
import { podRoom } from './pod-room.js';
import { refusedPods } from './refused-pods.js';
import { stallingRollouts } from './rollouts.js';
import { replicasOnOneNode, singleEligibleNode } from './single-node.js';
import { versionDifferences } from './versions.js';

const AUDITS_OF_RISKS: readonly Audit[] = [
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

/** Not for a manifest, whose Pending pods `wouldNotRun` reports. */
const AUDITS: readonly Audit[] = [notReadyNodes, pendingPods, ...AUDITS_OF_RISKS];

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

function observe(session: Session, audits: readonly Audit[], namespace?: string): Observation[] {
  const { workloads: table } = session.cluster;
  const workloads = (namespace === undefined ? table.all : table.inNamespace(namespace)).sort((a, b) =>
    byWorkload(a.ref, b.ref),
  );
  return audits.flatMap((audit, done) => {
    // Trying the fixes counts as one more step.
    session.host.progress(done, audits.length + 1);
    return audit(session, { namespace, workloads });
  });
}

/** Audits before and after applying. No remedy is offered: it would come before the manifest, which undoes it. */
function observeManifest(session: Session, manifest: string, request: FindingsRequest): Observation[] {
  const { namespace, regressionsOnly = false } = request;
  const fit = { manifest, namespace, regressionsOnly: true, restart: false, preemption: true, verdicts: false };
  const limits = new Map(session.cluster.workloads.all.map((it) => [it, boundsOf(session.cluster, it.ref)?.maximum]));
  const own = session.trial((trial) => {
    const named = prepareManifest(trial, fit).workloads.map(refOf);
    const rebounded = [...limits].filter(([{ ref }, maximum]) => boundsOf(trial.cluster, ref)?.maximum !== maximum);
    return new Set([...named, ...rebounded.map(([{ ref }]) => ref)].map(workloadKey));
  });
  const observeAll = (it: Session): Observation[] => {
    const workloads = it.cluster.workloads.all.filter(({ ref }) => own.has(workloadKey(ref)));
    return [...observe(it, AUDITS_OF_RISKS), ...beyondCapacity(it, workloads)];
  };
  const keyOf = ({ code, subject }: Observation): string => `${code} ${subject}`;
  const before = new Map(session.trial(observeAll).map((it) => [keyOf(it), RANK[it.severity]]));
  const failures = wouldNotRun(session, simulateFit(session, fit), regressionsOnly);
  const isWanted = (it: Observation): boolean =>
    RANK[it.severity] > (before.get(keyOf(it)) ?? -1) ||
    (!regressionsOnly && it.workload !== null && own.has(workloadKey(it.workload)));
  return [...failures, ...observeAll(session).filter(isWanted)].map((it) => ({ ...it, mending: undefined }));
}

/** What in this snapshot, or in a manifest that is applied to it, is likely to cause trouble? */
export const findings: Question<FindingsRequest, FindingsAnswer> = (session, request) => {
  const { manifest, namespace, regressionsOnly, severity = 'INFO' } = request;
  if (regressionsOnly && manifest === undefined) {
    throw InputError.at('INVALID_REQUEST', 'regressionsOnly', 'Needs a manifest');
  }
  const all =
    manifest === undefined ? observe(session, AUDITS, namespace) : observeManifest(session, manifest, request);
  const observations = all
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
