import type { Condition, Labels, Requirement, ResourceList, Typed } from './meta.js';
import type { TaintEffect, Toleration } from './pod.js';

export interface Taint {
  readonly key: string;
  readonly value?: string;
  readonly effect: TaintEffect;
  readonly timeAdded?: string;
}

export interface NodeObject extends Typed<'Node'> {
  readonly spec?: {
    readonly unschedulable?: boolean;
    readonly taints?: readonly Taint[];
    readonly providerID?: string;
    readonly podCIDR?: string;
    readonly podCIDRs?: readonly string[];
  };
  readonly status?: {
    readonly capacity?: ResourceList;
    readonly allocatable?: ResourceList;
    readonly conditions?: readonly Condition[];
    readonly images?: readonly { readonly names?: readonly string[]; readonly sizeBytes?: number }[];
    readonly declaredFeatures?: readonly string[];
    readonly nodeInfo?: { readonly kubeletVersion?: string };
  };
}

export interface Namespace extends Typed<'Namespace'> {
  readonly status?: { readonly phase?: string };
}

export interface Service extends Typed<'Service'> {
  readonly spec?: { readonly selector?: Labels; readonly type?: string; readonly ports?: readonly object[] };
}

export interface PriorityClass extends Typed<'PriorityClass'> {
  readonly value?: number;
  readonly globalDefault?: boolean;
  readonly preemptionPolicy?: string;
}

export interface RuntimeClass extends Typed<'RuntimeClass'> {
  readonly overhead?: { readonly podFixed?: ResourceList };
  readonly scheduling?: { readonly nodeSelector?: Labels; readonly tolerations?: readonly Toleration[] };
}

export interface LimitRangeItem {
  readonly type: string;
  readonly min?: ResourceList;
  readonly max?: ResourceList;
  readonly default?: ResourceList;
  readonly defaultRequest?: ResourceList;
  readonly maxLimitRequestRatio?: ResourceList;
}

export interface LimitRange extends Typed<'LimitRange'> {
  readonly spec?: { readonly limits?: readonly LimitRangeItem[] };
}

export interface ScopeRequirement extends Omit<Requirement, 'key'> {
  readonly scopeName: string;
}

export interface ResourceQuota extends Typed<'ResourceQuota'> {
  readonly spec?: {
    readonly hard?: ResourceList;
    readonly scopes?: readonly string[];
    readonly scopeSelector?: { readonly matchExpressions?: readonly ScopeRequirement[] };
  };
  readonly status?: { readonly hard?: ResourceList; readonly used?: ResourceList };
}
