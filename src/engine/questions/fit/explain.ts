import type { ExplainRequest, FitAnswer, Patch, WorkloadFit } from '../../contract/fit.js';
import { InputError } from '../../input-error.js';
import type { Cluster } from '../../model/cluster.js';
import { groupBy } from '../../model/collections.js';
import { Pod } from '../../model/pod.js';
import { isTarget } from '../../model/workload-table.js';
import { byWorkload } from '../../model/workload.js';
import { nodeVerdicts } from '../../scheduler/verdicts.js';
import { isUnmodelled, warnAboutPlacing } from '../../simulation/caveats.js';
import { inQueueOrder } from '../../simulation/scheduling-queue.js';
import type { Session } from '../../simulation/session.js';
import { Simulation } from '../../simulation/simulation.js';
import { applyPatch } from '../json-patch.js';
import type { Question } from '../question.js';
import { outcomeOf, preemptionsBy } from './outcome.js';

/** Why is this pod Pending, or where could it go if it were evicted? */
export const explain: Question<ExplainRequest, FitAnswer> = (session, request) => {
  const { cluster, scheduler } = session;
  const asked =
    request.pod === undefined ? [...cluster.pending].sort(inQueueOrder) : [requirePod(cluster, request.pod)];
  const groups = [...groupBy(asked, (pod) => pod.workload)]
    .sort(([a], [b]) => byWorkload(a.ref, b.ref))
    .map(([workload, originals]) => {
      const patches = (request.patches ?? []).filter((patch) => isTarget(patch.workload, workload.ref));
      return { workload, originals, pods: originals.map((pod) => awaitingNode(session, pod, patches)) };
    });
  const verdicts = groups.map(({ pods: [first] }) =>
    first && request.verdicts ? nodeVerdicts(scheduler.cycleFor(first)) : [],
  );

  const simulation = new Simulation(session);
  for (const pod of groups.flatMap(({ pods }) => pods)) simulation.queue.add(pod);
  simulation.queue.resumePending();
  simulation.queue.wake();
  simulation.run();

  const workloads = groups.map(({ workload, originals: [original], pods }, i): WorkloadFit => {
    const nodes = verdicts[i] ?? [];
    const outcome = outcomeOf(
      session,
      pods.filter((pod) => !pod.gone),
      nodes,
    );
    const observedMessage = original?.notes?.schedulerMessage ?? null;
    if (original) warnAboutPlacing(session, original);
    const isAsTaken = !request.changes?.length && !request.patches?.length;
    if (original && isAsTaken && observedMessage !== null && observedMessage !== outcome.message) {
      const message =
        'The cluster gave another reason. Its message may be older than the snapshot, or rest on something not modelled.';
      session.warnings.add('OBSERVED_MESSAGE_DIFFERS', original.id, message);
    }
    return {
      ...workload.ref,
      operation: 'UNCHANGED',
      requested: pods.length,
      ...outcome,
      pod: original?.id ?? null,
      observedMessage,
      injectedContainers: [],
      preemptions: preemptionsBy(simulation, (pod) => pods.includes(pod)),
      hints: [],
      rollout: null,
      nodes,
    };
  });

  let verdict: FitAnswer['verdict'] = workloads.some((it) => it.preemptions.length > 0)
    ? 'FITS_WITH_PREEMPTION'
    : 'FITS';
  if (asked.some(({ shape }) => isUnmodelled(session, shape))) verdict = 'UNKNOWN';
  if (workloads.some(({ placed, withoutIp, requested }) => placed - withoutIp < requested)) verdict = 'DOES_NOT_FIT';
  return { verdict, fits: verdict.startsWith('FITS'), workloads, timing: [] };
};

function requirePod(cluster: Cluster, id: string): Pod {
  const [namespace = '', name] = id.includes('/') ? id.split('/') : ['default', id];
  const pod = cluster.findPod(namespace, name ?? '');
  if (pod === undefined)
    throw InputError.at('POD_NOT_FOUND', 'pod', `The snapshot has no pod "${namespace}/${name ?? ''}"`);
  return pod;
}

/** The pod itself if it waits for a node as it is; otherwise a copy, patched, that takes its place. */
function awaitingNode({ cluster, host }: Session, pod: Pod, patches: readonly Patch[]): Pod {
  if (cluster.pending.has(pod) && patches.length === 0) return pod;
  let { shape } = pod;
  if (patches.length > 0) {
    const { namespace, template } = shape;
    const original = {
      apiVersion: 'v1',
      kind: 'Pod',
      metadata: { ...template.metadata, name: pod.name, namespace },
      spec: template.spec,
    };
    const edited = patches.reduce((object: unknown, patch) => applyPatch(object, patch, 'patches'), original);
    const checked = host.validateObject(edited, 'patches');
    if (checked.kind === 'Pod') shape = cluster.addShape(namespace, checked);
  }
  const copy = new Pod(cluster.nextSerial(), pod.name, shape, pod.controller);
  copy.claims = pod.claims;
  copy.pinnedTo = pod.pinnedTo;
  copy.createdAt = pod.createdAt;
  cluster.removePod(pod);
  cluster.addPod(copy);
  return copy;
}
