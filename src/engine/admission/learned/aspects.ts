import { milli } from '../../base/quantity.js';
import type { Container, PodTemplate, Toleration } from '../../kubernetes/index.js';
import { allContainers } from '../../model/requests.js';
import { DEFAULT_SECONDS, isAboutNodeHealth } from '../default-tolerations.js';
import { mapContainers, withSpec } from '../step.js';
import { AFFINITY_ASPECTS } from './affinity-aspects.js';
import { type Aspect, type Facts, listAspect, type Mutation, NO_FACTS, WHOLE_POD, withFact } from './aspect.js';
import { canonical, isSameValue } from './canonical.js';

const factsOf = (record: Readonly<Record<string, string>> | undefined): Facts =>
  record ? new Map(Object.entries(record)) : NO_FACTS;

const containerOf = ({ spec }: PodTemplate, scope: string): Container | undefined =>
  spec.containers.find(({ name }) => name === scope) ?? spec.initContainers?.find(({ name }) => name === scope);

const editing = (pod: PodTemplate, scope: string, edit: (container: Container) => Partial<Container>): PodTemplate =>
  mapContainers(pod, (container) => (container.name === scope ? { ...container, ...edit(container) } : container));

export const nodeSelector: Aspect = {
  name: 'node selector',
  partOf: ({ spec }) => spec.nodeSelector,
  read: ({ spec }) => factsOf(spec.nodeSelector),
  write: (pod, _, key, value) => withSpec(pod, { nodeSelector: withFact(pod.spec.nodeSelector, key, value) }),
  describe: (key, value) => `the node selector ${key}=${value}`,
};

export const spellToleration = (toleration: Toleration): string =>
  canonical({ ...toleration, operator: toleration.operator === 'Exists' ? 'Exists' : undefined });

const allTolerations = listAspect<Toleration>({
  name: 'tolerations',
  itemsOf: ({ spec }) => spec.tolerations,
  withItems: (pod, items) => withSpec(pod, { tolerations: items }),
  spell: spellToleration,
  describe({ key = 'every taint', value, effect, tolerationSeconds: seconds }) {
    const taint = `${key}${value ? `=${value}` : ''}${effect ? `:${effect}` : ''}`;
    return `a toleration of ${taint}${seconds === undefined ? '' : ` for ${seconds} s`}`;
  },
});

/** Every pod is given the default ones. */
export const tolerations: Aspect = {
  ...allTolerations,
  partOf: ({ spec }) =>
    spec.tolerations?.filter((it) => it.tolerationSeconds !== DEFAULT_SECONDS || !isAboutNodeHealth(it)) ?? [],
};

const DEFAULT_SCHEDULER = 'default-scheduler';
const CLASS_FIELDS = ['priorityClassName', 'runtimeClassName', 'schedulerName'] as const;

export const classes: Aspect = {
  name: 'classes',
  partOf: ({ spec }) => CLASS_FIELDS.map((field) => (spec[field] === DEFAULT_SCHEDULER ? undefined : spec[field])),
  read: ({ spec }) =>
    new Map(
      CLASS_FIELDS.flatMap((field) => {
        const value = spec[field];
        return value && value !== DEFAULT_SCHEDULER ? [[field, value]] : [];
      }),
    ),
  write: (pod, _, key, value) => withSpec(pod, { [key]: value }),
  describe: (key, value) => `${key} ${value}`,
};

function resourceAspect(side: 'requests' | 'limits'): Aspect {
  return {
    name: side,
    partOf: (pod, scope) => containerOf(pod, scope)?.resources,
    perContainer: true,
    read(pod, scope) {
      const resources = containerOf(pod, scope)?.resources;
      // A pod's request defaults to its limit.
      return factsOf(side === 'requests' ? { ...resources?.limits, ...resources?.requests } : resources?.limits);
    },
    write: (pod, scope, key, value) =>
      editing(pod, scope, ({ resources }) => {
        const changed = { ...resources, [side]: withFact(resources?.[side], key, value) };
        // Whatever raises a request above its limit must raise the limit too.
        const [request, limit] = [changed.requests?.[key], changed.limits?.[key]];
        const isTooLow = limit !== undefined && milli(limit) < milli(request);
        return { resources: isTooLow ? { ...changed, limits: withFact(changed.limits, key, request) } : changed };
      }),
    describe: (key, value) => `a ${key} ${side.slice(0, -1)} of ${value}`,
  };
}

export const requests = resourceAspect('requests');
export const limits = resourceAspect('limits');
export const isResources = (aspect: Aspect): boolean => aspect === requests || aspect === limits;

/** Those that Pod Security, or a usual policy, wants to see set. */
const SECURITY_FIELDS = new Set([
  ...['allowPrivilegeEscalation', 'capabilities', 'readOnlyRootFilesystem'],
  ...['runAsNonRoot', 'runAsUser', 'seccompProfile'],
]);

function securityFacts(context: object | undefined): Facts {
  if (context === undefined) return NO_FACTS;
  const fields = Object.entries(context).filter(([key]) => SECURITY_FIELDS.has(key));
  return new Map(fields.map(([key, value]: [string, object]) => [key, canonical(value)]));
}

const parsed = (value: string | undefined): unknown => (value === undefined ? undefined : JSON.parse(value));

const podSecurity: Aspect = {
  name: 'pod security context',
  partOf: ({ spec }) => spec.securityContext,
  read: ({ spec }) => securityFacts(spec.securityContext),
  write: (pod, _, key, value) =>
    withSpec(pod, { securityContext: { ...pod.spec.securityContext, [key]: parsed(value) } }),
  describe: (key, value) => `securityContext.${key}=${value}`,
};

const containerSecurity: Aspect = {
  ...podSecurity,
  name: 'container security context',
  partOf: (pod, scope) => containerOf(pod, scope)?.securityContext,
  perContainer: true,
  read: (pod, scope) => securityFacts(containerOf(pod, scope)?.securityContext),
  write: (pod, scope, key, value) =>
    editing(pod, scope, ({ securityContext }) => ({ securityContext: { ...securityContext, [key]: parsed(value) } })),
};

export const isSecurity = (aspect: Aspect): boolean => aspect === podSecurity || aspect === containerSecurity;

const ASPECTS: readonly Aspect[] = [
  requests,
  limits,
  nodeSelector,
  ...AFFINITY_ASPECTS,
  tolerations,
  classes,
  podSecurity,
  containerSecurity,
];

export function scopesOf({ perContainer }: Aspect, { spec }: PodTemplate): string[] {
  return perContainer ? allContainers(spec).map(({ name }) => name) : [WHOLE_POD];
}

export function isSameFact(aspect: Aspect, a: string | undefined, b: string | undefined): boolean {
  return a === b || (isResources(aspect) && a !== undefined && b !== undefined && milli(a) === milli(b));
}

/** Every difference between a template and its pod, whatever caused it. */
export function differences(template: PodTemplate, pod: PodTemplate): Mutation[] {
  const found: Mutation[] = [];
  for (const aspect of ASPECTS) {
    for (const scope of scopesOf(aspect, template)) {
      if (isSameValue(aspect.partOf(template, scope), aspect.partOf(pod, scope))) continue;
      if (aspect.perContainer && containerOf(pod, scope) === undefined) continue;
      const [before, after] = [aspect.read(template, scope), aspect.read(pod, scope)];
      for (const [key, from] of before) if (!after.has(key)) found.push({ aspect, scope, key, from, to: undefined });
      for (const [key, to] of after) {
        const from = before.get(key);
        if (!isSameFact(aspect, from, to)) found.push({ aspect, scope, key, from, to });
      }
    }
  }
  return found;
}
