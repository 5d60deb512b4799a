import type { CustomResource } from '../inputs.js';
import type { DaemonSet, Deployment, ReplicaSet, StatefulSet } from '../kubernetes/index.js';
import type { FieldSource, Habits, Origin } from '../model/workload-kinds/origin.js';
import type { GroupKind } from '../model/workload-kinds/workload-kind.js';
import type { Workload, WorkloadObject } from '../model/workload.js';
import type { Fields, Kept } from './fields.js';

type Shape<O extends WorkloadObject> = Pick<O, 'kind' | 'spec'>;

/** Some like pods that an operator makes, with the `kind` and `spec` of a built-in object that would behave alike. */
export type PodGroup = (Shape<Deployment> | Shape<StatefulSet> | Shape<DaemonSet> | Shape<ReplicaSet>) &
  Habits & {
    readonly name: string;
    /** The pods' top controller in a real cluster; by default the operator does make that built-in object. */
    readonly owner?: GroupKind;
    /** Finds the live workload, where its name cannot be foreseen. */
    readonly isLive?: (workload: Workload) => boolean;
    /** Containers whose size the operator's own configuration sets. Live pods know better than the defaults. */
    readonly configured?: readonly string[];
    /** The load decides how many there are, so an update starts from no fewer than run now. */
    readonly isAutoscaled?: boolean;
    /** The fields that a fix may edit. */
    readonly paths?: readonly FieldSource[];
    /** What it edits, where that is not the resource itself. */
    readonly source?: Origin['source'];
  };

/** Why some of a resource's pods cannot be foreseen. */
export type Gap = string;

export type Resource<F> = Omit<CustomResource, 'spec'> & { readonly spec: Kept<F> };

/** The resource's namespace, as the manifest leaves it. */
export interface Surroundings {
  readonly resources: readonly CustomResource[];
  /** From the manifest, or else the snapshot. */
  deployment(name: string): Deployment | undefined;
}

export interface Adapter<F extends Fields = Fields> extends GroupKind {
  /** What is kept of the resource's `spec`. */
  readonly fields: F;
  podsOf(resource: CustomResource, surroundings: Surroundings): readonly (PodGroup | Gap)[];
}

export function adapter<const F extends Fields>(
  { group, kind }: GroupKind,
  fields: F,
  podsOf: (resource: Resource<F>, surroundings: Surroundings) => readonly (PodGroup | Gap)[],
): Adapter<F> {
  // Ingest has read the resource by these very fields.
  return { group, kind, fields, podsOf: (resource, surroundings) => podsOf(resource as Resource<F>, surroundings) };
}
