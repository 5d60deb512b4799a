import type { VersionRules } from './version-rules.js';

type Switch = { [Name in keyof VersionRules]: VersionRules[Name] extends boolean ? Name : never }[keyof VersionRules];

interface Gate {
  readonly rule: Switch;
  /** The first minor release in which the gate does what the rule says. */
  readonly from: number;
  /** The first in which it can no longer be set. */
  readonly lockedFrom?: number;
}

/** Gates by name, as a cluster's `--feature-gates` set them. */
export type FeatureGates = Readonly<Record<string, boolean>>;

/** The gates that switch a rule; their defaults are in versions.ts. From pkg/features/kube_features.go. */
const GATES: ReadonlyMap<string, Gate> = new Map<string, Gate>([
  ['DRAConsumableCapacity', { rule: 'hasConsumableCapacity', from: 34 }],
  ['DRADeviceTaints', { rule: 'hasDeviceTaints', from: 33 }],
  ['DRAExtendedResource', { rule: 'devicesMeetExtendedResources', from: 34 }],
  ['DRAPartitionableDevices', { rule: 'hasPartitionableDevices', from: 33 }],
  ['DynamicResourceAllocation', { rule: 'hasResourceClaims', from: 31, lockedFrom: 35 }],
  ['InPlacePodLevelResourcesVerticalScaling', { rule: 'resizesPodLevel', from: 35 }],
  ['InPlacePodVerticalScaling', { rule: 'resizesInPlace', from: 31, lockedFrom: 35 }],
  ['MaxUnavailableStatefulSet', { rule: 'obeysMaxUnavailable', from: 31 }],
  ['NodeDeclaredFeatures', { rule: 'checksDeclaredFeatures', from: 35 }],
  ['PodLevelResources', { rule: 'hasPodLevelResources', from: 32 }],
  ['PodTopologyLabelsAdmission', { rule: 'copiesTopologyLabels', from: 33 }],
  ['StorageCapacityScoring', { rule: 'scoresStorageCapacity', from: 33 }],
  ['VolumeLimitScaling', { rule: 'requiresCsiDrivers', from: 35 }],
]);

/** The rule that the gate switches in this release, if any. */
function ruleOfGate(name: string, minor: number): Switch | undefined {
  const gate = GATES.get(name);
  return gate && minor >= gate.from && minor < (gate.lockedFrom ?? Infinity) ? gate.rule : undefined;
}

/** Comparisons are modelled wherever a pod has them, so this gate only says that the API server takes such a pod. */
export const COMPARISON_GATE = 'TaintTolerationComparisonOperators';

export function isModelledGate(name: string, minor: number): boolean {
  return name === COMPARISON_GATE || ruleOfGate(name, minor) !== undefined;
}

export function withGates(rules: VersionRules, gates: FeatureGates, minor: number): VersionRules {
  const switched: Partial<Record<Switch, boolean>> = {};
  for (const [name, isOn] of Object.entries(gates)) {
    const rule = ruleOfGate(name, minor);
    if (rule) switched[rule] = isOn;
  }
  return { ...rules, ...switched };
}
