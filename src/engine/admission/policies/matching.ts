import { type Kind, KINDS, type Labels, type MatchResources, type ResourceRule } from '../../kubernetes/index.js';
import { matchesSelector } from '../../kubernetes/selectors.js';

/** A write that is put to the API server. */
export interface WriteRequest {
  readonly kind: Kind;
  readonly namespace: string;
  /** Null where it is generated. */
  readonly name: string | null;
  readonly object: Written;
  /** Null for a creation. */
  readonly oldObject: Written | null;
  /** Keys of labels that a webhook may yet set. */
  readonly addedLabels?: readonly string[];
}

interface Written {
  readonly apiVersion: string;
  readonly kind: string;
  readonly metadata: { readonly labels?: Labels };
}

export const operationOf = ({ oldObject }: WriteRequest): string => (oldObject ? 'UPDATE' : 'CREATE');

function matchesRule(rule: ResourceRule, request: WriteRequest): boolean {
  const { group, plural } = KINDS[request.kind];
  const has = (values: readonly string[] = [], ...wanted: string[]): boolean =>
    values.some((value) => value === '*' || wanted.includes(value));
  return (
    has(rule.operations, operationOf(request)) &&
    has(rule.apiGroups, group) &&
    has(rule.apiVersions, 'v1') &&
    has(rule.resources, plural, `${plural}/*`, '*/*') &&
    rule.scope !== 'Cluster' &&
    (!rule.resourceNames?.length || rule.resourceNames.includes(request.name ?? ''))
  );
}

/** What is left out matches everything. Mirrors k8s.io/apiserver/pkg/admission/plugin/policy/matching/matching.go. */
export function matches(criteria: MatchResources | undefined, request: WriteRequest, namespaceLabels: Labels): boolean {
  const { namespaceSelector = {}, objectSelector = {}, resourceRules = [], excludeResourceRules = [] } = criteria ?? {};
  return (
    (resourceRules.length === 0 || resourceRules.some((rule) => matchesRule(rule, request))) &&
    !excludeResourceRules.some((rule) => matchesRule(rule, request)) &&
    matchesSelector(namespaceSelector, namespaceLabels) &&
    [request.object, request.oldObject].some((it) => it && matchesSelector(objectSelector, it.metadata.labels ?? {}))
  );
}
