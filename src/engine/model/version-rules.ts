/** The rules and words that differ between the releases that are modelled. versions.ts says which release has which. */
export interface VersionRules
  extends FilterRules, ScoreRules, MessageRules, PodRules, DeviceRules, ControllerRules, DrainRules {}

interface FilterRules {
  /** A volume that is attached, and that no pod uses, counts towards its node's limit. */
  readonly countsIdleVolumes: boolean;
  readonly countsSidecarPorts: boolean;
  /** A hard spread with no eligible node at all ends in an error, and not in the usual message. */
  readonly failsWithoutSpreadDomains: boolean;
  /** Dynamic resource allocation is on. */
  readonly hasResourceClaims: boolean;
  readonly oversizedIsUnresolvable: boolean;
  /** An incoming pod's `namespaceSelector` is also tried against a namespace with no labels. */
  readonly triesUnlabelledNamespace: boolean;
  /** The filter NodeDeclaredFeatures runs. */
  readonly checksDeclaredFeatures: boolean;
  /** A CSIDriver's `preventPodSchedulingIfMissing` keeps pods off the nodes that lack the driver. */
  readonly requiresCsiDrivers: boolean;
  /** Preemption neither deletes nor marks a victim that is terminating already. */
  readonly sparesTerminatingVictims: boolean;
}

interface ScoreRules {
  /** The stand-in for a missing request is given per container, not per phase of the pod. */
  readonly defaultsEachContainer: boolean;
  readonly balancesEmptyPods: boolean;
  /** BalancedAllocation rates how the pod changes a node's balance, and not the balance that results. */
  readonly ratesChangeInBalance: boolean;
  /** The images of image volumes count in ImageLocality's sum. */
  readonly scoresImageVolumes: boolean;
  /** They also raise its upper bound, as containers do. */
  readonly imageVolumesRaiseBound: boolean;
  /** VolumeBinding prefers the nodes on which the pod's delayed claims leave most storage free. */
  readonly scoresStorageCapacity: boolean;
}

interface MessageRules {
  /** Nodes that `matchFields` rules out are counted in the message. */
  readonly countsUnnamedNodes: boolean;
  readonly volumeAffinityMessage: string;
  readonly singlePodClaimMessage: string;
  readonly namesUntoleratedTaint: boolean;
  /** DynamicResources says so where it has no claim to deallocate. */
  readonly reportsIdleDeallocation: boolean;
  /** A preemption that finds room names its node, and counts its victims. */
  readonly reportsPreemption: boolean;
}

interface PodRules {
  readonly resizesInPlace: boolean;
  /** A pod's own status counts towards its pod-level requests. */
  readonly resizesPodLevel: boolean;
  /** A pod that is being resized holds the largest of its totals, and not the sum of each container's largest. */
  readonly resizesByPodTotals: boolean;
  readonly hasPodLevelResources: boolean;
  /** Pod-level requests and limits get their defaults after mutating admission, and limits get one too. */
  readonly defaultsPodLevelLast: boolean;
  /** A pod that is bound gets its node's zone and region as labels. */
  readonly copiesTopologyLabels: boolean;
}

interface DeviceRules {
  /** A node scores higher where a `firstAvailable` request gets an earlier choice. */
  readonly scoresDeviceChoices: boolean;
  /** A pool is judged on all its slices, and passed over if it is incomplete or invalid. */
  readonly skipsUnsoundPools: boolean;
  /** A request such as `nvidia.com/gpu` is met by a class's devices on the nodes that do not list the resource. */
  readonly devicesMeetExtendedResources: boolean;
  readonly hasPartitionableDevices: boolean;
  readonly hasConsumableCapacity: boolean;
  readonly hasDeviceTaints: boolean;
  /** A selector's `no such key` error goes on to say how to guard against it. */
  readonly advisesOnMissingKeys: boolean;
}

interface ControllerRules {
  readonly nodeGraceSeconds: number;
  /** A Job with Ready pods cannot write its status during a backoff, and so keeps its finalizer on those that ended. */
  readonly jobHoldsPodsInBackoff: boolean;
  /** A StatefulSet's rolling update follows its `maxUnavailable`. */
  readonly obeysMaxUnavailable: boolean;
  /** Under that rule, a Parallel set first replaces its outdated pods that are unavailable, whatever the budget. */
  readonly replacesUnavailableFirst: boolean;
}

interface DrainRules {
  /** kubectl takes an owner for a DaemonSet only if it is in the `apps` group. */
  readonly checksDaemonSetGroup: boolean;
  readonly pollTimeoutIsGlobal: boolean;
  /** A refused eviction gives the budget's figures only where they are the cause. */
  readonly tellsWhyBudgetRefuses: boolean;
  /** kubectl reads a pod again, by name, before it retries the eviction. */
  readonly rereadsPodBeforeRetry: boolean;
  /** kubectl says "cannot delete" twice of pods that have no controller. */
  readonly doublesCannotDelete: boolean;
}
