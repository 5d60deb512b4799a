// resource.k8s.io. The fields of versions before v1 are marked; a stored snapshot may have them.
import type { NodeSelector, Typed } from './meta.js';
import type { Taint } from './cluster.js';
import type { Toleration } from './pod.js';

/** Older snapshots hold a quantity as the dump spelled it, which in YAML can be a number. */
export type DeviceQuantity = string | number;
export type Counters = Readonly<Record<string, { readonly value?: DeviceQuantity }>>;

export interface DeviceSelector {
  readonly cel?: { readonly expression?: string };
}

export interface DeviceClass extends Typed<'DeviceClass'> {
  readonly spec?: { readonly selectors?: readonly DeviceSelector[]; readonly extendedResourceName?: string };
}

export interface DeviceAttribute {
  readonly int?: number;
  readonly bool?: boolean;
  readonly string?: string;
  readonly version?: string;
}

export interface DeviceCapacity {
  readonly value?: DeviceQuantity;
  readonly requestPolicy?: {
    readonly default?: DeviceQuantity;
    readonly validValues?: readonly DeviceQuantity[];
    readonly validRange?: Readonly<Partial<Record<'min' | 'max' | 'step', DeviceQuantity>>>;
  };
}

/** The nodes from which a device can be used. */
export interface DeviceReach {
  readonly nodeName?: string;
  readonly nodeSelector?: NodeSelector;
  readonly allNodes?: boolean;
}

export interface DeviceFields extends DeviceReach {
  readonly attributes?: Readonly<Record<string, DeviceAttribute>>;
  /** A bare quantity in v1alpha3. */
  readonly capacity?: Readonly<Record<string, DeviceCapacity | DeviceQuantity>>;
  readonly consumesCounters?: readonly { readonly counterSet: string; readonly counters?: Counters }[];
  /** Unlike a node's, these can have effects that keep nothing away. */
  readonly taints?: readonly Taint[];
  readonly allowMultipleAllocations?: boolean;
  readonly bindsToNode?: boolean;
  readonly bindingConditions?: readonly string[];
}

export interface ListedDevice extends DeviceFields {
  readonly name: string;
  /** Where v1beta1 has the other fields. */
  readonly basic?: DeviceFields;
}

export interface SliceSpec extends DeviceReach {
  readonly driver?: string;
  readonly pool?: { readonly name?: string; readonly generation?: number; readonly resourceSliceCount?: number };
  readonly perDeviceNodeSelection?: boolean;
  readonly devices?: readonly ListedDevice[];
  readonly sharedCounters?: readonly { readonly name: string; readonly counters?: Counters }[];
}

export interface ResourceSlice extends Typed<'ResourceSlice'> {
  readonly spec?: SliceSpec;
}

export interface ExactDeviceRequest {
  readonly deviceClassName?: string;
  readonly selectors?: readonly DeviceSelector[];
  readonly allocationMode?: string;
  readonly count?: number;
  readonly adminAccess?: boolean;
  readonly tolerations?: readonly Toleration[];
  readonly capacity?: { readonly requests?: Readonly<Record<string, DeviceQuantity>> };
}

/** v1beta1 has the fields of `exactly` on the request itself. */
export interface DeviceRequest extends ExactDeviceRequest {
  readonly name: string;
  readonly exactly?: ExactDeviceRequest;
  readonly firstAvailable?: readonly (ExactDeviceRequest & { readonly name: string })[];
}

export interface DeviceConstraint {
  readonly requests?: readonly string[];
  readonly matchAttribute?: string;
  readonly distinctAttribute?: string;
}

export interface ResourceClaimSpec {
  readonly devices?: {
    readonly requests?: readonly DeviceRequest[];
    readonly constraints?: readonly DeviceConstraint[];
  };
}

export interface AllocatedDevice {
  readonly request: string;
  readonly driver: string;
  readonly pool: string;
  readonly device: string;
  readonly adminAccess?: boolean;
  /** Set where the device serves other requests too. */
  readonly shareID?: string;
  readonly consumedCapacity?: Readonly<Record<string, DeviceQuantity>>;
}

export interface DeviceAllocation {
  readonly devices?: { readonly results?: readonly AllocatedDevice[] };
  readonly nodeSelector?: NodeSelector;
}

export interface ResourceClaim extends Typed<'ResourceClaim'> {
  readonly spec?: ResourceClaimSpec;
  readonly status?: {
    readonly allocation?: DeviceAllocation;
    readonly reservedFor?: readonly { readonly resource?: string; readonly name?: string }[];
  };
}

export interface ResourceClaimTemplate extends Typed<'ResourceClaimTemplate'> {
  readonly spec?: { readonly spec?: ResourceClaimSpec };
}
