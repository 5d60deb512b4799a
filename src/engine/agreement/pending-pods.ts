import { groupBy } from '../base/collections.js';
import type { Cluster } from '../model/cluster.js';
import { byPodId, type Pod } from '../model/pod.js';
import { describeWorkload, type Workload } from '../model/workload.js';
import { Scheduler } from '../scheduler/scheduler.js';
import { andOthers, defineCheck } from './check.js';

const HISTOGRAM = /^0\/\d+ nodes are available: (\d.*?)\.(?: (?:preemption:|no new claims|still not all).*)?$/;

/**
 * The reasons in a FailedScheduling message, without what goes stale between two attempts, or differs by version:
 * "0/3 nodes are available: 1 node(s) had untolerated taint {a: b}, 2 Insufficient cpu." gives
 * "Insufficient cpu, node(s) had untolerated taint". Null for a message of another form.
 */
function reasonsIn(message: string): string | null {
  const reasons = HISTOGRAM.exec(message)?.[1]?.split(/, (?=\d+ )/);
  const bare = reasons?.map((reason) => reason.replace(/^\d+ |(?<=taint)(?: \{.*|\(s\))$/g, ''));
  return bare ? [...new Set(bare)].sort().join(', ') : null;
}

/** What the model says in place of the recorded message; null if it says the same. */
function contradiction({ version }: Cluster, scheduler: Scheduler, pod: Pod): string | null {
  const node = scheduler.choose(pod);
  if (node) return `the model would put it on ${node.name}`;
  const recorded = version.exact ? reasonsIn(pod.notes?.schedulerMessage ?? '') : null;
  const modelled = recorded === null ? null : reasonsIn(scheduler.explain(pod));
  return modelled === null || modelled === recorded ? null : `the model's reasons are: ${modelled}`;
}

function causeOf(scheduler: Scheduler, { shape }: Pod): string {
  return scheduler.serves(shape)
    ? 'The scheduler has a plugin, extender or profile that the settings lack, the snapshot lacks objects, or the cluster changed after its last attempt.'
    : `Its scheduler, "${shape.spec.schedulerName ?? ''}", has rules of its own.`;
}

/** No node takes a Pending pod, for the reasons that the scheduler recorded. One that has preempted waits its turn. */
export const pendingPods = defineCheck<Workload>({
  code: 'PENDING_POD',
  all: ({ pending }) => [...pending].map(({ workload }) => workload),
  touched: (_, { placed }) => placed,
  compare(cluster, workload) {
    const scheduler = new Scheduler(cluster);
    const pods = workload.pods
      .filter((pod) => cluster.pending.has(pod) && pod.notes?.schedulerMessage && pod.nominatedNode === null)
      .sort(byPodId);
    const differences = [...groupBy(pods, (pod) => contradiction(cluster, scheduler, pod))].flatMap(
      ([words, group]) => {
        const [pod] = group;
        if (words === null || pod === undefined) return [];
        const others = andOthers(group.length, `the pods of ${describeWorkload(workload.ref)}`);
        const message = `${pod.id} is Pending with "${pod.notes?.schedulerMessage ?? ''}", but ${words}. ${causeOf(scheduler, pod)}${others}`;
        return { subject: `Pod ${pod.id}`, message, count: group.length };
      },
    );
    return { checked: pods.length, differences };
  },
});
