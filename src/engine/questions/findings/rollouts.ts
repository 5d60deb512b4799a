import { admitObject } from '../../admission/objects/apply.js';
import { DEPLOYMENT } from '../../model/workload-kinds/deployment.js';
import { kindOf, updateRulesOf } from '../../model/workload-kinds/index.js';
import { asKind } from '../../model/workload-kinds/workload-kind.js';
import type { Workload, WorkloadObject } from '../../model/workload.js';
import { warnIfUnknown } from '../../model/warnings.js';
import { applyWorkload, replicasOf, startApplied } from '../../simulation/apply-workload.js';
import type { Session } from '../../simulation/session.js';
import { Simulation } from '../../simulation/simulation.js';
import { whyIncomplete } from '../fit/rollout.js';
import { aboutWorkload, addNodeLike, type Audit, type Observation, placedPods } from './audit.js';
import { mayStall, stopsOldPodsFirst } from './rollout-suspects.js';

const MOST_SIMULATED = 300;

function rollableOf(workload: Workload): WorkloadObject | null {
  const { object, type } = workload;
  if (object === null || updateRulesOf(object)?.paused !== false) return null;
  if (type.perNode) return object;
  const replicas = replicasOf(workload);
  return replicas === 0 ? null : (kindOf(object).withReplicas?.(object, replicas) ?? object);
}

/** Why `kubectl rollout restart` would never finish; null if it would. */
function whyItStalls(session: Session, object: WorkloadObject): string | null {
  return session.trial((trial) => {
    const refusal = admitObject(trial, object, true);
    if (refusal !== null) return refusal;
    const applied = applyWorkload(trial, object, true);
    const simulation = new Simulation(trial);
    startApplied(simulation, applied);
    simulation.run();
    return whyIncomplete(simulation, applied);
  });
}

function adviceFor(session: Session, rollable: WorkloadObject): string {
  const object = asKind(rollable, DEPLOYMENT);
  if (object === undefined || stopsOldPodsFirst(object)) return '';
  const rollingUpdate = { ...object.spec.strategy?.rollingUpdate, maxUnavailable: 1 };
  const looser = { ...object, spec: { ...object.spec, strategy: { rollingUpdate } } };
  return whyItStalls(session, looser) === null ? ' (with maxUnavailable: 1 it would not)' : '';
}

export const stallingRollouts: Audit = (session, { workloads }) => {
  warnIfUnknown(session, 'Deployment', 'their rollouts were not audited');
  const suspects = workloads.flatMap((workload) => {
    session.host.checkpoint();
    const object = rollableOf(workload);
    if (object === null) return [];
    // Each has a trial of its own, so that the shapes of its new pods are not kept, nor the warnings about them.
    return session.options.plain ||
      session.trial((trial) => admitObject(trial, object, true) !== null || mayStall(trial, workload, object))
      ? { workload, object }
      : [];
  });
  if (suspects.length > MOST_SIMULATED) {
    const message = `${suspects.length} rollouts may stall, and only ${MOST_SIMULATED} were simulated. Ask for one namespace at a time.`;
    session.warnings.add('FINDINGS_INCOMPLETE', 'ROLLOUT_WOULD_STALL', message);
  }

  return suspects
    .sort((a, b) => Number(stopsOldPodsFirst(a.object)) - Number(stopsOldPodsFirst(b.object)))
    .slice(0, MOST_SIMULATED)
    .flatMap(({ workload, object }): Observation[] => {
      const cause = whyItStalls(session, object);
      if (cause === null) return [];
      const remedies = placedPods(workload)
        .slice(0, 1)
        .map(({ node }) => addNodeLike(node));
      return [
        {
          code: 'ROLLOUT_WOULD_STALL',
          severity: 'ERROR',
          ...aboutWorkload(workload),
          message: `Its next rollout would stall${adviceFor(session, object)}: ${cause}`,
          mending: { remedies, isMended: (trial) => whyItStalls(trial, object) === null },
        },
      ];
    });
};
