import type { LabelSelector, Typed } from './meta.js';

export interface ResourceRule {
  readonly operations?: readonly string[];
  readonly apiGroups?: readonly string[];
  readonly apiVersions?: readonly string[];
  readonly resources?: readonly string[];
  readonly resourceNames?: readonly string[];
  readonly scope?: string;
}

export interface MatchResources {
  readonly namespaceSelector?: LabelSelector;
  readonly objectSelector?: LabelSelector;
  readonly resourceRules?: readonly ResourceRule[];
  readonly excludeResourceRules?: readonly ResourceRule[];
}

export interface NamedExpression {
  readonly name: string;
  readonly expression: string;
}

export interface PolicyValidation {
  readonly expression: string;
  readonly message?: string;
  readonly messageExpression?: string;
}

export interface ValidatingAdmissionPolicy extends Typed<'ValidatingAdmissionPolicy'> {
  readonly spec?: {
    readonly failurePolicy?: string;
    readonly paramKind?: { readonly kind?: string };
    readonly matchConstraints?: MatchResources;
    readonly matchConditions?: readonly NamedExpression[];
    readonly variables?: readonly NamedExpression[];
    readonly validations?: readonly PolicyValidation[];
  };
}

export interface ValidatingAdmissionPolicyBinding extends Typed<'ValidatingAdmissionPolicyBinding'> {
  readonly spec?: {
    readonly policyName?: string;
    readonly paramRef?: { readonly name?: string };
    readonly matchResources?: MatchResources;
    readonly validationActions?: readonly string[];
  };
}
