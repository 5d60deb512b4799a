import type { InstanceType } from '../../contract/providers.js';
import type { NodeObject } from '../../kubernetes/index.js';
import { GIB, upToDot } from '../instance-type.js';
import { capacityOf, instanceTypeOf } from '../node-facts.js';
import type { Provider } from '../provider.js';
import { ENI_RESOURCES } from './pod-networks.js';
import { MACHINE_LABEL, machineBills, readQuotes } from './prices.js';
import { ENI_SUBNETS_LABEL, TkeRules } from './rules.js';

const INSTANCE_ID_LABEL = 'cloud.tencent.com/node-instance-id';
/** Of ordinary nodes, of native ones, and of a bare scaling group. */
const SCALING_GROUP_LABEL = 'cloud.tencent.com/auto-scaling-group-id';
const POOL_LABELS = ['tke.cloud.tencent.com/nodepool-id', 'node.tke.cloud.tencent.com/machineset', SCALING_GROUP_LABEL];

const TYPE_NAME = /^[A-Z][A-Za-z\d]*\.(?<times>[1-9]\d{0,2})?(?<size>SMALL|MEDIUM|X?LARGE)(?<memory>[1-9]\d{0,4})$/;
const VCPUS: Readonly<Record<string, number>> = { SMALL: 1, MEDIUM: 2, LARGE: 4, XLARGE: 4 };

/** SA5.2XLARGE16 has 2 × 4 vCPUs and 16 GiB. A few names, mostly of GPU types, break this rule. */
function guessSize(name: string): Pick<InstanceType, 'vcpu' | 'memory'> | null {
  const { times = '1', size = '', memory } = TYPE_NAME.exec(name)?.groups ?? {};
  const vcpus = VCPUS[size];
  return vcpus === undefined ? null : { vcpu: Number(times) * vcpus, memory: Number(memory) * GIB };
}

function owns(node: NodeObject): boolean {
  const labels = node.metadata.labels ?? {};
  // A machine that was registered from outside the cloud is in a TKE cluster, and has a network of its own.
  if (instanceTypeOf(node) === 'external') return false;
  return (
    /^(qcloud|tencentcloud):\/\//.test(node.spec?.providerID ?? '') ||
    [INSTANCE_ID_LABEL, ...POOL_LABELS].some((label) => label in labels) ||
    ENI_RESOURCES.some((resource) => capacityOf(node, resource) > 0)
  );
}

/** Tencent Kubernetes Engine. */
export const tke: Provider = {
  name: 'TKE',
  modes: ['GLOBAL_ROUTER', 'VPC_CNI', 'VPC_CNI_EXCLUSIVE', 'MIXED', 'CILIUM_OVERLAY'],
  marks: {
    plannedId: 'qcloud://',
    pool: POOL_LABELS,
    spot: {},
    identity: [INSTANCE_ID_LABEL, MACHINE_LABEL],
    ambient: ['tke.cloud.tencent.com/cbs-mountable'],
    zonal: [ENI_SUBNETS_LABEL],
    ofType: /^karpenter\.k8s\.tke\/instance-/,
    transientTaints: /^tke\.cloud\.tencent\.com\/(uninitialized|.*-unavailable)$/,
  },
  scalingGroups: { holds: (id, { metadata }) => metadata.labels?.[SCALING_GROUP_LABEL] === id },
  owns,
  isServerless: (labels) => instanceTypeOf({ metadata: { labels } }) === 'eklet',
  familyOf: upToDot,
  labelsOf: ({ family, vcpu, memory }) => ({
    'karpenter.k8s.tke/instance-family': family,
    'karpenter.k8s.tke/instance-cpu': String(vcpu),
    'karpenter.k8s.tke/instance-memory-gb': String(Math.round(memory / GIB)),
  }),
  guessSize,
  readQuotes,
  bills: machineBills,
  rulesFor: (nodes, settings, types) => new TkeRules(nodes, settings, types),
};
