// A toy plugin with state: each pod labelled `licensed` takes one of two licences, wherever it runs.
import { derived } from '../../../src/engine/model/derived.js';
import type { Pod } from '../../../src/engine/model/pod.js';
import { localFilter } from '../../../src/engine/scheduler/framework/define.js';
import type { ClusterView } from '../../../src/engine/scheduler/framework/inputs.js';
import { SKIP, UNRESOLVABLE, whenAnyPodLeaves } from '../../../src/engine/scheduler/framework/plugin.js';

const LICENCES = 2;

const isLicensed = ({ shape }: Pod) => 'licensed' in shape.labels;
const holders = derived(
  ({ nodes }: ClusterView<'nodes'>) => new Set(nodes.indexed.flatMap(({ pods }) => pods.filter(isLicensed))),
);

export const licences = localFilter({
  name: 'Licences',
  reads: { pod: ['labels'], cluster: ['nodes'] },
  preFilter: ({ labels }, cluster) => ('licensed' in labels && holders(cluster).size >= LICENCES ? {} : SKIP),
  filter: () => ({
    status: () => UNRESOLVABLE,
    messages: () => ['no licence left'],
    detail: () => `all ${LICENCES} are in use`,
  }),
  reservation: {
    isNeeded: isLicensed,
    reserve: (pod, _node, cluster) => cluster.journal.add(holders(cluster), pod),
    unreserve: (pod, _node, cluster) => cluster.journal.delete(holders(cluster), pod),
  },
  wakesOn: ({ labels }) => ('licensed' in labels ? whenAnyPodLeaves : null),
});
