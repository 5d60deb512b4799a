import { scaled } from '../../base/int-or-percent.js';
import type { StatefulSet } from '../../kubernetes/index.js';
import { type BuiltInKind, replicated } from './workload-kind.js';

/** How many pods a rolling update may have down, where the field is obeyed. */
export function maxUnavailableOf(spec: StatefulSet['spec'] | undefined, replicas: number): number {
  return Math.max(1, scaled(spec?.updateStrategy?.rollingUpdate?.maxUnavailable ?? 1, replicas, Math.floor));
}

export const STATEFUL_SET: BuiltInKind<StatefulSet> = {
  ...replicated<StatefulSet>('apps', 'StatefulSet'),
  keepsNames: true,
  spreadsByDefault: true,
  selectorOf: ({ spec }) => spec.selector,
  revisionOf: ({ status }) => status?.updateRevision,
  updateRules: () => ({ paused: false, stopsOldPodsFirst: true, easing: null, lastResort: null }),
};
