import type { Labels, ResourceList } from '../kubernetes/index.js';
import type { ObjectStore } from '../model/object-store.js';
import type { CatalogueType } from './catalogue.js';

export interface NodeSize {
  readonly capacity: ResourceList;
  readonly allocatable: ResourceList;
  /** The allocatable resources that Karpenter plans with, where they are not those that the node gets. */
  readonly planned?: ResourceList;
}

/** What a node class makes of the machines that are launched with it. */
export interface NodeClassRules {
  /** The kubelet's max pods, where the provider's reservations follow from it. */
  readonly maxPods?: number;
  /** For each zone of its subnets, the further labels that name it. Undefined where it lists none. */
  readonly zones?: ReadonlyMap<string, Labels>;
  sizeOf(type: CatalogueType): NodeSize;
}

/** A cloud's own part of Karpenter. */
export interface KarpenterCloud {
  /** The API groups of its node classes. */
  readonly groups: readonly string[];
  /** The labels that it derives from a type or zone, and so lets a pod ask for although no NodePool defines them. */
  readonly ownLabels: RegExp;
  /** Labels that it takes for the standard zone label. */
  readonly zoneAliases: readonly string[];
  /** Why the spot node that comes may be another; undefined where the cheapest one does. */
  readonly spotCaveat?: string;
  /** Whether it takes spot over on-demand whatever their prices. */
  readonly prefersSpot?: boolean;
  /** Whether it launches such a type only when no other is left. */
  isLastResort?(type: CatalogueType): boolean;
  /** Undefined where the snapshot lacks the class. */
  rulesOf(objects: ObjectStore, name: string): NodeClassRules | undefined;
}
