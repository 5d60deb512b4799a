import type { DeviceRequest, ExactDeviceRequest, ResourceClaimSpec, Toleration } from '../kubernetes/index.js';
import type { Amounts } from '../model/requests.js';
import { amountOf } from './device.js';
import { type DeviceCluster, hasFeature } from './features.js';
import { compiled, type Selector } from './selectors.js';

export const MOST_DEVICES_IN_A_CLAIM = 32;

export type NamedRequest = ExactDeviceRequest & { readonly name: string };

/** A request's one form, or its subrequests in order of preference, named `request/subrequest`. */
export function formsOf(request: DeviceRequest): NamedRequest[] {
  const { name, exactly, firstAvailable } = request;
  if (!firstAvailable?.length) return [{ ...(exactly ?? request), name }];
  return firstAvailable.map((form) => ({ ...form, name: `${name}/${form.name}` }));
}

export function requestsIn(spec: ResourceClaimSpec): readonly DeviceRequest[] {
  return spec.devices?.requests ?? [];
}

/** Null for all that match. */
export function wantedCount({ allocationMode, count = 1 }: ExactDeviceRequest): number | null {
  return allocationMode === 'All' ? null : Math.max(1, count);
}

/** One way to meet a request. */
export interface Option {
  readonly name: string;
  readonly className: string;
  /** The class's, and then its own. */
  readonly selectors: readonly Selector[];
  readonly classSelectorCount: number;
  readonly count: number | null;
  readonly isAdmin: boolean;
  /** Null where taints count for nothing. */
  readonly tolerations: readonly Toleration[] | null;
  readonly capacity: Amounts;
}

export interface Constraint {
  /** The requests and subrequests that it covers; all if empty. */
  readonly requests: readonly string[];
  readonly attribute: string;
  readonly wantsSame: boolean;
}

/** An unallocated claim, ready for the search. */
export interface Wish {
  /** For errors. */
  readonly id: string;
  readonly requests: readonly (readonly Option[])[];
  readonly constraints: readonly Constraint[];
}

export function wishOf(cluster: DeviceCluster, id: string, spec: ResourceClaimSpec): Wish {
  const consumes = hasFeature(cluster, 'hasConsumableCapacity');
  const optionOf = (form: NamedRequest): Option => {
    const className = form.deviceClassName ?? '';
    const ofClass = compiled(cluster, cluster.objects.get('DeviceClass', className)?.spec?.selectors);
    const amounts = Object.entries((consumes ? form.capacity?.requests : undefined) ?? {});
    return {
      name: form.name,
      className,
      selectors: [...ofClass, ...compiled(cluster, form.selectors)],
      classSelectorCount: ofClass.length,
      count: wantedCount(form),
      isAdmin: form.adminAccess ?? false,
      tolerations: hasFeature(cluster, 'hasDeviceTaints') ? (form.tolerations ?? []) : null,
      capacity: new Map(amounts.map(([name, amount]) => [name, amountOf(amount)])),
    };
  };
  const constraints = (spec.devices?.constraints ?? []).flatMap(
    ({ requests = [], matchAttribute, distinctAttribute }): Constraint[] => {
      const attribute = matchAttribute ?? (consumes ? distinctAttribute : undefined);
      return attribute === undefined ? [] : [{ requests, attribute, wantsSame: matchAttribute !== undefined }];
    },
  );
  return { id, requests: requestsIn(spec).map((request) => formsOf(request).map(optionOf)), constraints };
}

export function covers({ requests }: Constraint, { name }: Option): boolean {
  return requests.length === 0 || requests.some((request) => name === request || name.startsWith(`${request}/`));
}
