import { type FeatureGates, withGates } from './feature-gates.js';
import type { VersionRules } from './version-rules.js';

const V1_31: VersionRules = {
  countsUnnamedNodes: false,
  defaultsEachContainer: false,
  countsIdleVolumes: false,
  volumeAffinityMessage: 'node(s) had volume node affinity conflict',
  balancesEmptyPods: true,
  countsSidecarPorts: false,
  resizesInPlace: false,
  failsWithoutSpreadDomains: true,
  hasResourceClaims: false,
  oversizedIsUnresolvable: false,
  hasPodLevelResources: false,
  singlePodClaimMessage: 'node has pod using PersistentVolumeClaim with the same name and ReadWriteOncePod access mode',
  triesUnlabelledNamespace: false,
  namesUntoleratedTaint: true,
  checksDaemonSetGroup: false,
  pollTimeoutIsGlobal: true,
  tellsWhyBudgetRefuses: false,
  nodeGraceSeconds: 40,
  jobHoldsPodsInBackoff: false,
  checksDeclaredFeatures: false,
  requiresCsiDrivers: false,
  sparesTerminatingVictims: false,
  ratesChangeInBalance: false,
  scoresImageVolumes: false,
  imageVolumesRaiseBound: false,
  scoresStorageCapacity: false,
  reportsIdleDeallocation: true,
  reportsPreemption: false,
  resizesPodLevel: false,
  resizesByPodTotals: false,
  defaultsPodLevelLast: false,
  copiesTopologyLabels: false,
  obeysMaxUnavailable: false,
  replacesUnavailableFirst: false,
  rereadsPodBeforeRetry: false,
  doublesCannotDelete: true,
  scoresDeviceChoices: false,
  skipsUnsoundPools: false,
  devicesMeetExtendedResources: false,
  hasPartitionableDevices: false,
  hasConsumableCapacity: false,
  hasDeviceTaints: false,
  advisesOnMissingKeys: false,
};

/** Each row holds from its release on, so a mend that reached several minors in a patch stands once for each. */
const CHANGES: readonly (readonly [minor: number, patch: number, rules: Partial<VersionRules>])[] = [
  [
    32,
    0,
    {
      countsUnnamedNodes: true,
      defaultsEachContainer: true,
      countsIdleVolumes: true,
      pollTimeoutIsGlobal: false,
      nodeGraceSeconds: 50,
      jobHoldsPodsInBackoff: true,
    },
  ],
  [
    33,
    0,
    {
      volumeAffinityMessage: "node(s) didn't match PersistentVolume's node affinity",
      balancesEmptyPods: false,
      resizesInPlace: true,
      failsWithoutSpreadDomains: false,
    },
  ],
  [33, 6, { countsSidecarPorts: true }],
  [
    34,
    0,
    {
      hasResourceClaims: true,
      oversizedIsUnresolvable: true,
      hasPodLevelResources: true,
      singlePodClaimMessage:
        'node(s) unavailable due to PersistentVolumeClaim with ReadWriteOncePod access mode already in-use by another pod',
      triesUnlabelledNamespace: true,
      checksDaemonSetGroup: true,
    },
  ],
  [34, 2, { namesUntoleratedTaint: false }],
  [34, 10, { jobHoldsPodsInBackoff: false }],
  [
    35,
    0,
    {
      tellsWhyBudgetRefuses: true,
      obeysMaxUnavailable: true,
      jobHoldsPodsInBackoff: true,
      copiesTopologyLabels: true,
      sparesTerminatingVictims: true,
      rereadsPodBeforeRetry: true,
      scoresDeviceChoices: true,
      skipsUnsoundPools: true,
    },
  ],
  [35, 4, { obeysMaxUnavailable: false }],
  [35, 7, { jobHoldsPodsInBackoff: false }],
  [
    36,
    0,
    {
      jobHoldsPodsInBackoff: true,
      ratesChangeInBalance: true,
      checksDeclaredFeatures: true,
      scoresImageVolumes: true,
      resizesPodLevel: true,
      doublesCannotDelete: false,
      devicesMeetExtendedResources: true,
      hasPartitionableDevices: true,
      hasConsumableCapacity: true,
      hasDeviceTaints: true,
    },
  ],
  [36, 3, { jobHoldsPodsInBackoff: false }],
  [
    37,
    0,
    {
      reportsIdleDeallocation: false,
      reportsPreemption: true,
      obeysMaxUnavailable: true,
      replacesUnavailableFirst: true,
      scoresStorageCapacity: true,
      requiresCsiDrivers: true,
      defaultsPodLevelLast: true,
      resizesByPodTotals: true,
      imageVolumesRaiseBound: true,
      advisesOnMissingKeys: true,
    },
  ],
];

const OLDEST_MINOR = 31;
export const NEWEST_MINOR = 37;

export interface ModelledVersion {
  /** The release whose rules are used, such as `v1.34`. */
  readonly name: string;
  readonly minor: number;
  /** False where that is only the nearest one, or the newest for want of a version. */
  readonly exact: boolean;
  readonly rules: VersionRules;
}

/** A version without a patch stands for its latest one. */
export function modelledVersion(version: string | null, gates: FeatureGates = {}): ModelledVersion {
  const [, major, minorText, patchText] = /^v?(\d+)\.(\d+)(?:\.(\d+))?/.exec(version ?? '') ?? [];
  const asked = major === undefined ? Infinity : (Number(major) - 1) * 1000 + Number(minorText);
  const minor = Math.min(NEWEST_MINOR, Math.max(OLDEST_MINOR, asked));
  const patch = patchText === undefined || asked > minor ? Infinity : Number(patchText);
  const rules = CHANGES.filter(([from, fromPatch]) => from < minor || (from === minor && fromPatch <= patch)).reduce(
    (sum: VersionRules, [, , change]) => ({ ...sum, ...change }),
    V1_31,
  );
  return { name: `v1.${minor}`, minor, exact: minor === asked, rules: withGates(rules, gates, minor) };
}
