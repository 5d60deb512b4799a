import { countOf } from '../base/collections.js';
import { type Controller, describeWorkload } from '../model/workload.js';
import { shouldRunOn } from '../simulation/controllers/daemon-pods.js';
import { defineCheck, oneFact, UNCHECKED } from './check.js';

const CAUSE = 'The snapshot lacks nodes, a node came or changed while it was taken, or something else picks its nodes.';

/** Each DaemonSet wants as many pods as there are nodes that suit it. A new node gets its pods by the same rule. */
export const daemonSets = defineCheck<Controller>({
  code: 'DAEMON_SET_COUNT',
  all: ({ workloads }) => workloads.daemonSets,
  touched: ({ workloads }, { placed, addedTypes }) =>
    workloads.daemonSets.filter(({ workload }) => addedTypes.size > 0 || placed.has(workload)),
  compare({ nodes }, controller) {
    const status = controller.object?.status;
    const recorded = status && 'desiredNumberScheduled' in status ? status.desiredNumberScheduled : undefined;
    if (recorded === undefined) return UNCHECKED;
    const modelled = countOf(nodes.all, (node) => shouldRunOn(controller, node));
    const subject = describeWorkload(controller.workload.ref);
    const message = `${subject} wants ${recorded} pod(s), where the model finds ${modelled} node(s) for it. ${CAUSE}`;
    return oneFact(subject, modelled === recorded ? null : message);
  },
});
