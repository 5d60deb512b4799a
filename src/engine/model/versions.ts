/** The rules and words that differ between the releases that are modelled. */
export interface VersionRules {
  /** Nodes that `matchFields` rules out are counted in the message. */
  readonly countsUnnamedNodes: boolean;
  /** In scores, the stand-in for a missing request is given per container, not per phase of the pod. */
  readonly defaultsEachContainer: boolean;
  /** A volume that is attached, and that no pod uses, counts towards its node's limit. */
  readonly countsIdleVolumes: boolean;
  readonly volumeAffinityMessage: string;
  readonly balancesEmptyPods: boolean;
  readonly countsSidecarPorts: boolean;
  readonly resizesInPlace: boolean;
  /** A hard spread with no eligible node at all ends in an error, and not in the usual message. */
  readonly failsWithoutSpreadDomains: boolean;
  /** Dynamic resource allocation is on, which changes the end of the message. */
  readonly hasResourceClaims: boolean;
  readonly oversizedIsUnresolvable: boolean;
  readonly hasPodLevelResources: boolean;
  readonly singlePodClaimMessage: string;
  /** An incoming pod's `namespaceSelector` is also tried against a namespace with no labels. */
  readonly triesUnlabelledNamespace: boolean;
  readonly namesUntoleratedTaint: boolean;
  /** kubectl takes an owner for a DaemonSet only if it is in the `apps` group. */
  readonly checksDaemonSetGroup: boolean;
  readonly pollTimeoutIsGlobal: boolean;
  readonly reportsFailedBudgetSync: boolean;
  readonly nodeGraceSeconds: number;
  /** A Job with Ready pods cannot write its status during a backoff, and so keeps its finalizer on those that ended. */
  readonly jobHoldsPodsInBackoff: boolean;
}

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
  reportsFailedBudgetSync: false,
  nodeGraceSeconds: 40,
  jobHoldsPodsInBackoff: false,
};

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
  [35, 0, { reportsFailedBudgetSync: true }],
];

const OLDEST_MINOR = 31;
const NEWEST_MINOR = 35;
const ASSUMED_MINOR = 34;

export interface ModelledVersion {
  /** The release whose rules are used, such as `v1.34`. */
  readonly name: string;
  readonly minor: number;
  /** False where that is only the nearest one. */
  readonly exact: boolean;
  readonly rules: VersionRules;
}

export function modelledVersion(version: string | null): ModelledVersion {
  const [, major, minorText, patchText] = /^v?(\d+)\.(\d+)(?:\.(\d+))?/.exec(version ?? '') ?? [];
  const asked = major === undefined ? null : (Number(major) - 1) * 1000 + Number(minorText);
  const minor = Math.min(NEWEST_MINOR, Math.max(OLDEST_MINOR, asked ?? ASSUMED_MINOR));
  const patch = patchText === undefined ? Infinity : Number(patchText);
  const rules = CHANGES.filter(([from, fromPatch]) => from < minor || (from === minor && fromPatch <= patch)).reduce(
    (sum: VersionRules, [, , change]) => ({ ...sum, ...change }),
    V1_31,
  );
  return { name: `v1.${minor}`, minor, exact: minor === asked, rules };
}
