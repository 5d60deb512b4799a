import { NODE_LABELS, TAINTS } from './nodes.js';
import { APPS, HOSTNAME, ZONE } from './objects.js';
import type { Random } from './random.js';

const TOPOLOGY_KEYS = [HOSTNAME, ZONE, 'rack'];

function nodeRequirement(random: Random): object {
  const [key, values] = random.pick(Object.entries(NODE_LABELS));
  const operator = random.pick(['In', 'In', 'NotIn', 'Exists', 'DoesNotExist', 'Gt', 'Lt']);
  if (operator === 'Gt' || operator === 'Lt') return { key: 'generation', operator, values: [`${random.int(2, 9)}`] };
  return { key, operator, values: operator.endsWith('In') ? random.some(values, 1, 3) : undefined };
}

export function nodeSelectorTerm(random: Random): object {
  return { matchExpressions: random.times(1, 2, () => nodeRequirement(random)) };
}

function requiredNodeTerm(random: Random): object {
  if (random.chance(0.04)) return {};
  if (random.chance(0.8)) return nodeSelectorTerm(random);
  const byName = (): object => ({
    key: 'metadata.name',
    operator: random.pick(['In', 'In', 'In', 'NotIn']),
    values: [`node-0${random.int(1, 5)}`],
  });
  return {
    ...random.maybe(0.3, () => nodeSelectorTerm(random)),
    matchFields: random.times(1, random.pick([1, 1, 2]), byName),
  };
}

export function nodeAffinity(random: Random, likelihood: number): object {
  return {
    requiredDuringSchedulingIgnoredDuringExecution: random.maybe(likelihood, () => ({
      nodeSelectorTerms: random.times(1, 2, () => requiredNodeTerm(random)),
    })),
    preferredDuringSchedulingIgnoredDuringExecution: random.maybe(likelihood, () =>
      random.times(1, 3, () => ({ weight: random.int(1, 100), preference: requiredNodeTerm(random) })),
    ),
  };
}

export function nodeSelector(random: Random): object {
  const [key, values] = random.pick(Object.entries(NODE_LABELS));
  return { [key]: random.pick(values) };
}

export function toleration(random: Random): object {
  const { key, value, effect } = random.pick(TAINTS);
  return random.pick([
    { key, value, effect },
    { key, value },
    { key, operator: 'Equal', value: 'other', effect },
    { key, operator: 'Exists' },
    { operator: 'Exists', effect },
    { operator: 'Exists' },
    { key: 'node.kubernetes.io/unschedulable', operator: 'Exists', effect: 'NoSchedule' },
  ]);
}

/** Also the empty selector and none at all, which each plugin reads in its own way. */
export function podSelector(random: Random, ownApp: string): object | undefined {
  if (random.chance(0.45)) return { matchLabels: { app: ownApp } };
  return random.pick([
    { matchLabels: { app: random.pick(APPS) } },
    { matchLabels: { app: random.pick(APPS), tier: 'front' } },
    { matchExpressions: [{ key: 'app', operator: 'In', values: random.some(APPS, 1, 3) }] },
    { matchExpressions: [{ key: 'app', operator: 'NotIn', values: random.some(APPS, 2, 3) }] },
    { matchExpressions: [{ key: 'tier', operator: random.pick(['Exists', 'DoesNotExist']) }] },
    { matchLabels: { app: 'absent' } },
    {},
    undefined,
  ]);
}

function podAffinityTerm(random: Random, ownApp: string): object {
  const labelSelector = podSelector(random, ownApp);
  const keys = labelSelector && random.maybePick(0.2, [['version'], ['pod-template-hash'], ['instance']]);
  return {
    topologyKey: random.pick(TOPOLOGY_KEYS),
    labelSelector,
    [random.pick(['matchLabelKeys', 'mismatchLabelKeys'])]: keys,
    namespaces: random.maybe(0.15, () => random.some(['default', 'shop', 'batch'], 1, 2)),
    namespaceSelector: random.maybePick(0.2, [
      {},
      { matchLabels: { team: 'retail' } },
      { matchLabels: { 'kubernetes.io/metadata.name': 'default' } },
      { matchExpressions: [{ key: 'team', operator: 'NotIn', values: ['data'] }] },
      { matchExpressions: [{ key: 'env', operator: 'DoesNotExist' }] },
    ]),
  };
}

export function podAffinity(random: Random, ownApp: string, required: number, preferred: number): object {
  return {
    requiredDuringSchedulingIgnoredDuringExecution: random.maybe(required, () =>
      random.times(1, random.pick([1, 1, 2]), () => podAffinityTerm(random, ownApp)),
    ),
    preferredDuringSchedulingIgnoredDuringExecution: random.maybe(preferred, () =>
      random.times(1, 2, () => ({ weight: random.int(1, 100), podAffinityTerm: podAffinityTerm(random, ownApp) })),
    ),
  };
}

export function spreadConstraints(random: Random, ownApp: string): object[] {
  const slots = TOPOLOGY_KEYS.flatMap((topologyKey) =>
    ['DoNotSchedule', 'ScheduleAnyway'].map((whenUnsatisfiable) => ({ topologyKey, whenUnsatisfiable })),
  );
  return random.some(slots, 1, 3).map((slot) => {
    const labelSelector = podSelector(random, ownApp);
    return {
      ...slot,
      maxSkew: random.pick([1, 1, 2, 4]),
      labelSelector,
      matchLabelKeys: labelSelector && random.maybePick(0.2, [['version'], ['pod-template-hash']]),
      minDomains: slot.whenUnsatisfiable === 'DoNotSchedule' ? random.maybePick(0.2, [2, 4, 20]) : undefined,
      nodeAffinityPolicy: random.maybePick(0.3, ['Honor', 'Ignore']),
      nodeTaintsPolicy: random.maybePick(0.3, ['Honor', 'Honor', 'Ignore']),
    };
  });
}
