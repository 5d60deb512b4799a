import { scaled } from '../../base/int-or-percent.js';
import type { DaemonSet } from '../../kubernetes/index.js';
import { type BuiltInKind, PLAIN, type StrategyEdit } from './workload-kind.js';

const NO_SURGE: StrategyEdit = {
  description: 'Set maxSurge: 0 and maxUnavailable: 1, so that the old pod makes way first.',
  path: ['spec', 'updateStrategy', 'rollingUpdate'],
  value: { maxSurge: 0, maxUnavailable: 1 },
};

export const ON_EACH_NODE = { hasReplicas: false, hasScale: false, perNode: true };

export const DAEMON_SET: BuiltInKind<DaemonSet> = {
  ...PLAIN,
  group: 'apps',
  kind: 'DaemonSet',
  listedAs: 'DaemonSet',
  ...ON_EACH_NODE,
  podSpecPath: ['spec', 'template', 'spec'],
  templateOf: ({ spec }) => spec.template,
  wantedReplicas: () => 0,
  countedPods: ({ status }) => status?.currentNumberScheduled ?? 0,
  selectorOf: ({ spec }) => spec.selector,
  revisionOf: ({ metadata }) => metadata.generation?.toString(),
  updateRules({ spec }) {
    const surges = scaled(spec.updateStrategy?.rollingUpdate?.maxSurge ?? 0, 100, Math.ceil) > 0;
    return { paused: false, stopsOldPodsFirst: !surges, easing: surges ? NO_SURGE : null, lastResort: null };
  },
};
