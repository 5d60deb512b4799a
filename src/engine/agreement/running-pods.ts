import { groupBy } from '../base/collections.js';
import type { Reason } from '../contract/fit.js';
import type { Taint } from '../kubernetes/index.js';
import { untoleratedTaint } from '../kubernetes/taints.js';
import type { ClusterNode } from '../model/node.js';
import { byPodId, type Pod } from '../model/pod.js';
import { describeWorkload, type Workload } from '../model/workload.js';
import { isServerless, isTransientTaint } from '../providers/index.js';
import { NodeTrial } from '../scheduler/framework/node-trial.js';
import { Scheduler } from '../scheduler/scheduler.js';
import { reasonsByCheck } from '../scheduler/verdicts.js';
import { andOthers, defineCheck } from './check.js';

const CAUSES: Readonly<Record<string, string>> = {
  NodeResourcesFit:
    "The node's allocatable has shrunk, a device plugin is down, or the scheduler ignores that resource.",
  NodeAffinity: "The node's labels have changed since, or the scheduler has a profile that the settings lack.",
  TaintToleration: 'The taint came later, or the pod was bound past the scheduler.',
};
const USUAL_CAUSE = 'Something has changed since it was bound, or it was bound past the scheduler.';

function cameLater(taint: Taint, { startedAt }: Pod): boolean {
  return isTransientTaint(taint) || Date.parse(taint.timeAdded ?? '') > (startedAt ?? Infinity);
}

/** Some rules hold only at the moment of binding: a node is cordoned later, and spread drifts as other pods go. */
function mustStillHold({ plugin, message }: Reason, pod: Pod, node: ClusterNode): boolean {
  if (plugin === 'InterPodAffinity') return message.includes('anti-affinity');
  if (plugin !== 'TaintToleration') return plugin !== 'NodeUnschedulable' && plugin !== 'PodTopologySpread';
  const earlier = node.taints.filter((taint) => !cameLater(taint, pod));
  return untoleratedTaint(pod.shape.spec.tolerations, earlier) !== undefined;
}

/** Why the model would not put the pod where it runs, if it were taken off. */
function objection(scheduler: Scheduler, pod: Pod, node: ClusterNode): Reason | undefined {
  const cycle = scheduler.cycleFor(pod);
  return NodeTrial.run(cycle, node, (trial) => {
    trial.remove(pod);
    const failures = reasonsByCheck(cycle, node);
    return failures.length === 0 ? undefined : failures.flat().find((reason) => mustStillHold(reason, pod, node));
  });
}

/** A static pod meets no scheduler, and a serverless node is made to measure. */
function wasScheduled({ phase, active, node, notes }: Pod): boolean {
  return phase === 'Running' && active && node !== null && !isServerless(node.object) && !notes?.mirror;
}

/** Each running pod passes the filters on its node. */
export const runningPods = defineCheck<Workload>({
  code: 'RUNNING_POD',
  all: ({ workloads }) => workloads.all,
  touched: (_, { placed }) => placed,
  compare(cluster, workload) {
    const scheduler = new Scheduler(cluster);
    const pods = workload.pods.filter(wasScheduled);
    const misfits = pods.flatMap((pod) => {
      const reason = pod.node && objection(scheduler, pod, pod.node);
      return reason ? { pod, ...reason } : [];
    });
    const groups = groupBy(
      misfits.sort((a, b) => byPodId(a.pod, b.pod)),
      ({ message }) => message,
    );
    const differences = [...groups.values()].flatMap((group) =>
      group.slice(0, 1).map(({ pod, plugin, message, detail }) => {
        const cause = scheduler.serves(pod.shape)
          ? (CAUSES[plugin] ?? USUAL_CAUSE)
          : `Its scheduler, "${pod.shape.spec.schedulerName ?? ''}", has rules of its own.`;
        const others = andOthers(group.length, `the pods of ${describeWorkload(workload.ref)}`);
        return {
          subject: `Pod ${pod.id}`,
          message: `${pod.id} runs on ${pod.node?.name ?? ''}, where the model would not put it: ${message} (${detail}). ${cause}${others}`,
          count: group.length,
        };
      }),
    );
    return { checked: pods.length, differences };
  },
});
