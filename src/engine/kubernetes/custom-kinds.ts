import type { ScaledObject } from './custom/keda.js';

/**
 * The custom resources that a snapshot keeps. Their `kind` carries its group, as in `ScaledObject.keda.sh`, since
 * add-ons reuse names such as Cluster and StatefulSet.
 */
export type CustomObject = ScaledObject;

export type CustomKind = CustomObject['kind'];

export const CUSTOM_KINDS = {
  'ScaledObject.keda.sh': { group: 'keda.sh', version: 'v1alpha1', plural: 'scaledobjects', namespaced: true },
} as const;
