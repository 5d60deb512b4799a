import { type Draft, draft, GPU, ZONE } from './objects.js';
import type { Random } from './random.js';

const GROUP = 'admissionregistration.k8s.io';
export const GOVERNED = { governed: 'yes' };
export const GOLD = { class: 'gold' };

const rule = (group: string, resources: string[]): object => ({
  apiGroups: [group],
  apiVersions: ['v1'],
  operations: ['CREATE'],
  resources,
});
const PODS = [rule('', ['pods'])];

const patch = (...operations: string[]): object => ({
  patchType: 'JSONPatch',
  jsonPatch: { expression: `[${operations.map((fields) => `JSONPatch{${fields}}`).join(', ')}]` },
});
const add = (path: string, value: string): string => `op: "add", path: "${path}", value: ${value}`;
const applying = (spec: string): object => ({
  patchType: 'ApplyConfiguration',
  applyConfiguration: { expression: `Object{spec: Object.spec{${spec}}}` },
});

const IN_ZONES = `{"key": dyn("${ZONE}"), "operator": dyn("NotIn"), "values": dyn(["zone-a"])}`;
const MUTATIONS = [
  patch(
    'op: "add", path: has(object.spec.nodeSelector) ? "/spec/nodeSelector/pool" : "/spec/nodeSelector", ' +
      'value: has(object.spec.nodeSelector) ? dyn("general") : dyn({"pool": "general"})',
  ),
  patch(add('/spec/tolerations/-', '{"key": "dedicated", "operator": "Exists"}')),
  patch(add('/spec/runtimeClassName', '"heavy"')),
  patch(
    add('/spec/priorityClassName', '"patient"'),
    add('/spec/priority', '100'),
    add('/spec/preemptionPolicy', '"Never"'),
  ),
  patch(
    add(
      '/spec/affinity',
      `{"nodeAffinity": {"requiredDuringSchedulingIgnoredDuringExecution": {"nodeSelectorTerms": [{"matchExpressions": [${IN_ZONES}]}]}}}`,
    ),
  ),
  applying(
    'containers: object.spec.containers.filter(c, !("cpu" in c.resources.requests)).map(c, Object.spec.containers{' +
      'name: c.name, resources: Object.spec.containers.resources{requests: {"cpu": "300m"}}})',
  ),
];

/** Whom a mutation strikes: a namespace's pods, those with a label, those that ask for a GPU, or all. */
const SCOPES = [
  { match: { namespaceSelector: { matchLabels: GOVERNED } } },
  { match: { objectSelector: { matchLabels: GOLD } } },
  { condition: `object.spec.containers.exists(c, "${GPU}" in c.resources.requests)` },
  {},
];

export function mutatingPolicy(name: string, mutation: object, scope: { match?: object; condition?: string }): Draft[] {
  const spec = {
    matchConstraints: { resourceRules: PODS, ...scope.match },
    matchConditions: scope.condition && [{ name: 'applies', expression: scope.condition }],
    reinvocationPolicy: 'Never',
    mutations: [mutation],
  };
  return [
    draft(`${GROUP}/v1beta1`, 'MutatingAdmissionPolicy', { name }, { spec }),
    draft(`${GROUP}/v1beta1`, 'MutatingAdmissionPolicyBinding', { name }, { spec: { policyName: name } }),
  ];
}

export function validatingPolicy(name: string, spec: object, binding: object = {}): Draft[] {
  return [
    draft(`${GROUP}/v1`, 'ValidatingAdmissionPolicy', { name }, { spec }),
    draft(
      `${GROUP}/v1`,
      'ValidatingAdmissionPolicyBinding',
      { name },
      { spec: { policyName: name, validationActions: ['Deny'], ...binding } },
    ),
  ];
}

/** A policy that gives a pod with this label the hostname `text`. It shows when the API server has taken up those before it. */
export const mutatingCanary = (labels: object, text: string): Draft[] =>
  mutatingPolicy('canary', applying(`hostname: "${text}"`), { match: { objectSelector: { matchLabels: labels } } });

/** The same for validating policies: it refuses the pod with the message `text`. */
export const validatingCanary = (labels: object, text: string): Draft[] =>
  validatingPolicy('canary', {
    matchConstraints: { resourceRules: PODS, objectSelector: { matchLabels: labels } },
    validations: [{ expression: 'false', message: text }],
  });

export function generateMutatingPolicies(random: Random): Draft[] {
  const mutations = random.some(MUTATIONS, 3, 3);
  return random.some(SCOPES, 1, 3).flatMap((scope, i) => mutatingPolicy(`mutate-${i}`, mutations[i] ?? {}, scope));
}

const VALIDATIONS = [
  {
    expression: 'variables.spec.containers.all(c, c.image.startsWith("registry.example/"))',
    messageExpression: '"unapproved: " + variables.spec.containers.map(c, c.image).join(", ")',
  },
  { expression: '!variables.spec.containers.exists(c, c.image.matches(":latest$") && c.imagePullPolicy == "Always")' },
  {
    expression: 'variables.spec.containers.all(c, quantity(c.resources.requests.memory).isLessThan(quantity("4Gi")))',
    message: 'too much memory',
  },
  { expression: '!has(variables.spec.hostNetwork) && variables.spec.?volumes.orValue([]).all(v, !has(v.hostPath))' },
  { expression: 'variables.spec.containers[0].securityContext.runAsNonRoot == true', message: 'runs as root' },
  { expression: '"class" in object.metadata.?labels.orValue({}) || !("governed" in namespaceObject.metadata.labels)' },
];

/** One at most, since the API server reports any one of several denials. */
export function generateValidatingPolicy(random: Random): Draft[] {
  const isOnPods = random.chance(0.6);
  const spec = {
    failurePolicy: random.pick(['Fail', 'Fail', 'Ignore']),
    matchConstraints: {
      resourceRules: isOnPods ? PODS : [rule('apps', ['deployments', 'statefulsets'])],
      // The canary is there, and must hear its own policy's refusal.
      namespaceSelector: {
        matchExpressions: [{ key: 'kubernetes.io/metadata.name', operator: 'NotIn', values: ['default'] }],
      },
    },
    matchConditions: random.maybePick(0.3, [[{ name: 'guarded', expression: 'request.namespace != "tenant-a"' }]]),
    variables: [{ name: 'spec', expression: isOnPods ? 'object.spec' : 'object.spec.template.spec' }],
    validations: random.some(VALIDATIONS, 1, 2),
  };
  const binding = {
    validationActions: random.pick([['Deny'], ['Deny'], ['Deny', 'Audit'], ['Warn']]),
    matchResources: random.maybePick(0.3, [{ namespaceSelector: { matchLabels: GOVERNED } }]),
  };
  return random.chance(0.7) ? validatingPolicy('validate', spec, binding) : [];
}
