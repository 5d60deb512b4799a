import type { PodObject } from '../../kubernetes/index.js';
import { type BuiltInKind, PLAIN } from './workload-kind.js';

/** A pod with no controller is its own workload. */
export const BARE_POD: BuiltInKind<PodObject> = {
  ...PLAIN,
  group: '',
  kind: 'Pod',
  listedAs: 'Pod',
  replacesPods: false,
  hasReplicas: false,
  hasScale: false,
  isImmutable: true,
  podSpecPath: ['spec'],
  templateOf: ({ metadata: { labels, annotations }, spec }) => ({ metadata: { labels, annotations }, spec }),
  wantedReplicas: () => 1,
  countedPods: () => 0,
};
