import type { Provider } from '../provider.js';
import { AckRules, POOL_LABEL } from './rules.js';
import { EXCLUSIVE_LABEL, IP_COUNT_ANNOTATION } from './terway.js';

const CLUSTER_LABEL = 'ack.aliyun.com';
const POOL_LABELS = [POOL_LABEL, 'node.alibabacloud.com/nodepool-id'];

/** Alibaba Cloud Container Service for Kubernetes. */
export const ack: Provider = {
  name: 'ACK',
  modes: ['FLANNEL', 'TERWAY', 'TERWAY_PREFIX', 'TERWAY_EXCLUSIVE'],
  marks: {
    plannedId: 'alicloud://',
    pool: POOL_LABELS,
    spot: { 'node.alibabacloud.com/spot-strategy': ['SpotWithPriceLimit', 'SpotAsPriceGo'] },
    identity: ['alibabacloud.com/ecs-instance-id'],
    ambient: [CLUSTER_LABEL, EXCLUSIVE_LABEL],
    ofType: /^aliyun\.accelerator\//,
    sizeAnnotations: [IP_COUNT_ANNOTATION],
  },
  owns: ({ metadata: { labels = {} } }) => [CLUSTER_LABEL, ...POOL_LABELS].some((label) => label in labels),
  familyOf: (name) => name.split('.').slice(0, 2).join('.'),
  rulesFor: (nodes, settings, types) => new AckRules(nodes, settings, types),
};
