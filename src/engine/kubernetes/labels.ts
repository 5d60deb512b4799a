import type { Labels } from './index.js';

export const HOSTNAME = 'kubernetes.io/hostname';
export const ZONE = 'topology.kubernetes.io/zone';
export const OS = 'kubernetes.io/os';
export const ARCH = 'kubernetes.io/arch';
export const TEMPLATE_HASH = 'pod-template-hash';
export const REVISION_HASH = 'controller-revision-hash';
/** The labels that differ between the pods of one StatefulSet. */
export const POD_NAME = 'statefulset.kubernetes.io/pod-name';
export const POD_INDEX = 'apps.kubernetes.io/pod-index';
/** Stowage's own annotation on the nodes of a bundle that holds only some pods. It travels with an export. */
export const SAMPLED_BY = 'stowage/sampled-by';
export const NO_LABELS: Labels = Object.freeze({});

/** Reads one label. `constructor` is a valid key, so what a plain object inherits must not count. */
export function labelOf(labels: Labels | undefined, key: string): string | undefined {
  const value: unknown = labels?.[key];
  return typeof value === 'string' ? value : undefined;
}

export function hasAnyLabel(labels: Labels | undefined): boolean {
  for (const _key in labels) return true;
  return false;
}

export function hasLabels(labels: Labels, wanted: Labels | undefined): boolean {
  for (const key in wanted) if (labels[key] !== wanted[key]) return false;
  return true;
}

/** What a pod can get from its node when it is bound. */
export const TOPOLOGY_LABELS: readonly string[] = [ZONE, 'topology.kubernetes.io/region'];
