import type { StatefulSet } from '../../kubernetes/index.js';
import { type BuiltInKind, replicated } from './workload-kind.js';

export const STATEFUL_SET: BuiltInKind<StatefulSet> = {
  ...replicated<StatefulSet>('apps', 'StatefulSet'),
  keepsNames: true,
  spreadsByDefault: true,
  selectorOf: ({ spec }) => spec.selector,
  revisionOf: ({ status }) => status?.updateRevision,
  updateRules: () => ({ paused: false, stopsOldPodsFirst: true, easing: null, lastResort: null }),
};
