import type { Taint } from '../../kubernetes/index.js';
import { ZONE } from '../../kubernetes/labels.js';
import {
  ARCH_LABEL,
  CAPACITY_TYPE_LABEL,
  INSTANCE_TYPE_LABEL,
  KARPENTER_CLOUDS,
  KARPENTER_POOL_LABEL,
  OS_LABEL,
} from '../../providers/index.js';

// Mirrors pkg/apis/v1/labels.go and taints.go.

export const POOL = KARPENTER_POOL_LABEL;
export const CAPACITY_TYPE = CAPACITY_TYPE_LABEL;
export const INITIALIZED = 'karpenter.sh/initialized';
export const REGISTERED = 'karpenter.sh/registered';
export const DO_NOT_DISRUPT = 'karpenter.sh/do-not-disrupt';
export const DISRUPTED_TAINT: Taint = { key: 'karpenter.sh/disrupted', effect: 'NoSchedule' };
const REGION = 'topology.kubernetes.io/region';

export const WELL_KNOWN: ReadonlySet<string> = new Set([
  POOL,
  CAPACITY_TYPE,
  ZONE,
  REGION,
  INSTANCE_TYPE_LABEL,
  ARCH_LABEL,
  OS_LABEL,
  'node.kubernetes.io/windows-build',
]);

/** Other spellings of a label, and the one that Karpenter reads them as. */
export const ALIASES: ReadonlyMap<string, string> = new Map([
  ['failure-domain.beta.kubernetes.io/zone', ZONE],
  ['failure-domain.beta.kubernetes.io/region', REGION],
  ['beta.kubernetes.io/arch', ARCH_LABEL],
  ['beta.kubernetes.io/os', OS_LABEL],
  ['beta.kubernetes.io/instance-type', INSTANCE_TYPE_LABEL],
  ...KARPENTER_CLOUDS.flatMap(({ zoneAliases }) => zoneAliases.map((alias) => [alias, ZONE] as const)),
]);
