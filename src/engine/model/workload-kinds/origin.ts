import type { WorkloadRef } from '../../contract/common.js';
import type { IntOrPercent } from '../../kubernetes/index.js';

export type FieldPath = readonly (string | number)[];

/** Where a field of the stand-in, and all below it, is written in the resource. */
export type FieldSource = readonly [inStandIn: FieldPath, inResource: FieldPath];

/** The new version grows to `next` replicas. Once those are available, the old ones shrink to `old`. */
export interface Stage {
  readonly next: IntOrPercent;
  readonly old: IntOrPercent;
}

/** What an operator does differently from the built-in kind that stands in for its pods. */
export interface Habits {
  /** The resource holds the whole template, so that it compares with the live one field by field. */
  readonly isVerbatim?: boolean;
  /** In place of a rolling update. */
  readonly stages?: readonly Stage[];
  /** No pod of a new version may share a node with one of the version before. */
  readonly avoidsOldPods?: boolean;
  /** A new version starts only after all old pods have been deleted. */
  readonly recreates?: boolean;
  /** In place of a StatefulSet's `TEMPLATE-POD`. */
  readonly claimName?: (template: string, pod: string) => string;
}

/** Marks a built-in object that an adapter has made from a custom resource. */
export interface Origin extends Habits {
  /** The workload that the cluster knows the pods by. */
  readonly workload: WorkloadRef;
  /** The object of the manifest that a fix must edit. */
  readonly source: { readonly ref: WorkloadRef; readonly object: unknown };
  readonly paths: readonly FieldSource[];
}
