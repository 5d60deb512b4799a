import type { NodeObject } from '../../kubernetes/index.js';
import { upToDot } from '../instance-type.js';
import type { Provider } from '../provider.js';
import { fargate } from './fargate.js';
import { COMPUTE_TYPE_LABEL, labelsOf, NODE_GROUP_LABEL, TYPE_LABELS } from './labels.js';
import { EksRules } from './rules.js';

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
  marks: {
    plannedId: 'aws://',
    pool: POOL_LABELS,
    spot: { 'eks.amazonaws.com/capacityType': ['SPOT'], 'node-lifecycle': ['spot'] },
    identity: ['alpha.eksctl.io/instance-id'],
    ambient: [COMPUTE_TYPE_LABEL],
    ofType: TYPE_LABELS,
    transientTaints: /^aws-node-termination-handler\//,
  },
  scalingGroups: {
    poolIn: (id) =>
      (/^eks-(.+)-[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}$/.exec(id) ??
        /-nodegroup-(.+)-NodeGroup-\w+$/.exec(id))?.[1],
    differingLabels: [
      ...POOL_LABELS,
      'k8s.amazonaws.com/eniConfig',
      'lifecycle',
      'topology.ebs.csi.aws.com/zone',
      'topology.k8s.aws/zone-id',
    ],
  },
  owns,
  isServerless: (labels) => labels[COMPUTE_TYPE_LABEL] === 'fargate',
  podMachines: fargate,
  familyOf: upToDot,
  labelsOf,
  rulesFor: (nodes, settings, types) => new EksRules(nodes, settings, types),
};
