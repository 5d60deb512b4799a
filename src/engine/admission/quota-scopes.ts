import type { PodSpec, ResourceQuota, Resources, ScopeRequirement } from '../kubernetes/index.js';
import type { PodShape } from '../model/pod-shape.js';
import { milli } from '../base/quantity.js';
import { allContainers } from '../model/requests.js';
import { satisfies } from '../kubernetes/selectors.js';

export function isBestEffort(spec: PodSpec): boolean {
  const asksForAny = ({ requests, limits }: Resources = {}): boolean =>
    [requests, limits].some((list) => milli(list?.cpu) > 0n || milli(list?.memory) > 0n);
  return !asksForAny(spec.resources) && !allContainers(spec).some(({ resources }) => asksForAny(resources));
}

function inScope(scope: ScopeRequirement, shape: PodShape): boolean {
  const { spec } = shape;
  switch (scope.scopeName) {
    case 'Terminating':
      return spec.activeDeadlineSeconds !== undefined;
    case 'NotTerminating':
      return spec.activeDeadlineSeconds === undefined;
    case 'BestEffort':
      return isBestEffort(spec);
    case 'NotBestEffort':
      return !isBestEffort(spec);
    case 'PriorityClass':
      return satisfies(scope, spec.priorityClassName);
    case 'CrossNamespacePodAffinity':
      return shape.terms.some(({ namespaces = [], namespaceSelector }) => namespaces.length > 0 || namespaceSelector);
    default:
      return false;
  }
}

export function scopesOf({ spec }: ResourceQuota): ScopeRequirement[] {
  const named = (spec?.scopes ?? []).map((scopeName): ScopeRequirement => ({ scopeName, operator: 'Exists' }));
  return [...named, ...(spec?.scopeSelector?.matchExpressions ?? [])];
}

export function coversPod(quota: ResourceQuota, shape: PodShape): boolean {
  return scopesOf(quota).every((scope) => inScope(scope, shape));
}
