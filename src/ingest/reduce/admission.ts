import type { MatchResources, ResourceRule } from '../../engine/kubernetes/index.js';
import { kubeObject, texts } from './meta.js';
import { text } from './scalars.js';
import { labelSelector } from './selectors.js';
import { dropped, each, listOf, some, struct } from './structures.js';

const resourceRule = struct<ResourceRule>(
  { ...each(texts, 'operations', 'apiGroups', 'apiVersions', 'resources', 'resourceNames'), scope: text },
  { unknown: dropped },
);

const matchResources = struct<MatchResources>(
  {
    ...each(labelSelector, 'namespaceSelector', 'objectSelector'),
    ...each(listOf(resourceRule), 'resourceRules', 'excludeResourceRules'),
  },
  { unknown: dropped },
);

export const validatingAdmissionPolicy = kubeObject({
  spec: some({
    failurePolicy: text,
    paramKind: some({ kind: text }),
    matchConstraints: matchResources,
    ...each(listOf(some(each(text, 'name', 'expression'), 'name', 'expression')), 'matchConditions', 'variables'),
    validations: listOf(some(each(text, 'expression', 'message', 'messageExpression'), 'expression')),
  }),
});

export const validatingAdmissionPolicyBinding = kubeObject({
  spec: some({ policyName: text, paramRef: some({ name: text }), matchResources, validationActions: texts }),
});
