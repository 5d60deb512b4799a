import type { NodeObject } from '../../kubernetes/index.js';
import type { Provider } from '../provider.js';
import { EksRules, NODE_GROUP_LABEL } from './rules.js';
import { eksTypes } from './types.js';

const COMPUTE_TYPE_LABEL = 'eks.amazonaws.com/compute-type';
const POOL_LABELS = [NODE_GROUP_LABEL, 'alpha.eksctl.io/nodegroup-name'];

/** kOps and OpenShift run on EC2 too, with networks of their own. */
const OTHER_DISTRIBUTIONS = ['kops.k8s.io/instancegroup', 'node.openshift.io/os_id'];

function owns({ metadata: { labels = {} }, spec }: NodeObject): boolean {
  if (labels[COMPUTE_TYPE_LABEL] === 'hybrid') return false;
  if ([COMPUTE_TYPE_LABEL, ...POOL_LABELS].some((label) => label in labels)) return true;
  return (spec?.providerID ?? '').startsWith('aws://') && !OTHER_DISTRIBUTIONS.some((label) => label in labels);
}

/** Amazon Elastic Kubernetes Service. */
export const eks: Provider = {
  name: 'EKS',
  modes: ['VPC_CNI', 'PREFIX_DELEGATION'],
  poolLabels: POOL_LABELS,
  identityLabels: ['alpha.eksctl.io/instance-id'],
  ...eksTypes,
  owns,
  isServerless: ({ metadata }) => metadata.labels?.[COMPUTE_TYPE_LABEL] === 'fargate',
  rulesFor: (nodes, settings) => new EksRules(nodes, settings),
};
