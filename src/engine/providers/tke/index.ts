import type { NodeObject } from '../../kubernetes/index.js';
import { capacityOf, instanceTypeOf } from '../node-facts.js';
import type { Provider } from '../provider.js';
import { ENI_RESOURCES } from './pod-networks.js';
import { TkeRules } from './rules.js';
import { tkeTypes } from './types.js';

const INSTANCE_ID_LABEL = 'cloud.tencent.com/node-instance-id';
const POOL_LABELS = ['tke.cloud.tencent.com/nodepool-id', 'cloud.tencent.com/auto-scaling-group-id'];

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
  poolLabels: POOL_LABELS,
  identityLabels: [INSTANCE_ID_LABEL],
  ...tkeTypes,
  owns,
  isServerless: (node) => instanceTypeOf(node) === 'eklet',
  rulesFor: (nodes, settings) => new TkeRules(nodes, settings),
};
