import type { AllocatedDevice, DeviceAllocation, ResourceClaimSpec } from '../kubernetes/index.js';

/** A ResourceClaim. Change it only through `devices/ledger.ts`, which can undo the change. */
export class DeviceClaim {
  allocation: DeviceAllocation | null = null;
  /** Its `reservedFor`, by name. Those that are no pod of the snapshot never let go. */
  readonly holders = new Set<string>();
  /** False for an allocation that the scheduler did not make, which outlasts its last holder. */
  isReleasedWhenIdle = true;
  isDeleting = false;

  constructor(
    readonly namespace: string,
    readonly name: string,
    readonly spec: ResourceClaimSpec,
  ) {}

  get id(): string {
    return `${this.namespace}/${this.name}`;
  }
}

/** The claims that were made for one pod, by the name of its entry. A text is the API server's refusal of one. */
export type OwnClaims = ReadonlyMap<string, DeviceClaim | string>;

/** The version rules that a snapshot's own fields can show to be on. */
export type DeviceFeature =
  'devicesMeetExtendedResources' | 'hasPartitionableDevices' | 'hasConsumableCapacity' | 'hasDeviceTaints';

/** Which claim has which device. It is written through the journal. */
export class DeviceLedger {
  /** By id: the snapshot's claims, and those that have been allocated since. */
  readonly claims = new Map<string, DeviceClaim>();
  /** By device: the allocations that have it, other than for admin access. */
  readonly uses = new Map<string, readonly AllocatedDevice[]>();
  /** By pool: a mark that is replaced whenever one of its devices changes hands. */
  readonly revisions = new Map<string, symbol>();
  readonly shownFeatures = new Set<DeviceFeature>();
}
