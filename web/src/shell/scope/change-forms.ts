import type { Change } from '../../api/scope.js';
import type { Field } from '../../lib/fields.js';
import * as spelt from '../../lib/spellings.js';
import { AUTOSCALER_FIELDS, POOL_BOUNDS } from '../../views/settings/fields.js';

const NODES: Field[] = [
  { key: 'node', label: 'Node', spelling: spelt.text, suggests: 'nodes' },
  { key: 'selector', label: 'Or the nodes with', spelling: spelt.text, placeholder: 'key=value' },
];
const WORKLOAD: Field = {
  key: 'workload',
  label: 'Workload',
  spelling: spelt.workload,
  placeholder: 'Deployment shop/web',
  suggests: 'workloads',
  required: true,
};
const POOL: Field = { key: 'pool', label: 'Pool', spelling: spelt.text, suggests: 'pools' };
const SET: Field = { key: 'set', label: 'Set', spelling: spelt.pairs(), placeholder: 'key=value, …' };
const REMOVE: Field = { key: 'remove', label: 'Remove', spelling: spelt.words, placeholder: 'key, …' };
const TAINTS = { spelling: spelt.taints, placeholder: 'key=value:NoSchedule, …' };

/** Every kind of what-if change, so that a new one in the contract does not compile without its form. */
export const CHANGE_FORMS: Readonly<Record<keyof Change, { label: string; fields: readonly Field[] }>> = {
  addNodes: {
    label: 'Add nodes',
    fields: [
      { key: 'count', label: 'How many', spelling: spelt.whole, placeholder: '1' },
      POOL,
      { key: 'like', label: 'Or like the node', spelling: spelt.text, suggests: 'nodes' },
      { key: 'instanceType', label: 'Instance type', spelling: spelt.text, suggests: 'instanceTypes' },
      { ...SET, key: 'labels', label: 'Labels' },
      { ...TAINTS, key: 'taints', label: 'Taints' },
    ],
  },
  removeNode: { label: 'Remove nodes', fields: NODES },
  cordon: { label: 'Cordon nodes', fields: NODES },
  uncordon: { label: 'Uncordon nodes', fields: NODES },
  label: { label: 'Label nodes', fields: [...NODES, SET, REMOVE] },
  taint: { label: 'Taint nodes', fields: [...NODES, { ...TAINTS, key: 'add', label: 'Add' }, REMOVE] },
  setMaxPods: {
    label: 'Set max pods',
    fields: [...NODES, { key: 'maxPods', label: 'Max pods', spelling: spelt.whole, required: true }],
  },
  scale: {
    label: 'Scale a workload',
    fields: [WORKLOAD, { key: 'replicas', label: 'New replicas', spelling: spelt.whole, required: true }],
  },
  deleteWorkload: { label: 'Delete a workload', fields: [WORKLOAD] },
  annotate: {
    label: 'Annotate nodes or pods',
    fields: [...NODES, { ...WORKLOAD, label: 'Or the pods of', required: false }, SET, REMOVE],
  },
  setAutoscaler: { label: 'Reconfigure the autoscaler', fields: AUTOSCALER_FIELDS },
  setPoolBounds: { label: "Set a pool's bounds", fields: [{ ...POOL, required: true }, ...POOL_BOUNDS] },
  apply: {
    label: 'Apply a manifest',
    fields: [{ key: 'manifest', label: 'Objects to apply', spelling: spelt.verbatim, isManifest: true }],
  },
};
