import { generateContainers } from './containers.js';
import { APPS, type DraftTemplate } from './objects.js';
import { nodeAffinity, nodeSelector, podAffinity, spreadConstraints, toleration } from './placement-rules.js';
import { PRIORITY_CLASSES } from './policies.js';
import type { Random } from './random.js';
import { BOUND_CLAIMS, BROKEN_CLAIMS, claimSpec, inlineVolume, STORAGE_NAMESPACE, UNBOUND_CLAIMS } from './storage.js';
import type { Theme } from './themes.js';

/** A pod that is already in the cluster, a single one that is asked about, or one of many replicas. */
export type Role = 'resident' | 'probe' | 'replica';

export interface GeneratedPod {
  readonly namespace: string;
  readonly template: DraftTemplate;
}

function volume(random: Random, role: Role): object {
  const claim = (names: string[]): object => ({ persistentVolumeClaim: { claimName: random.pick(names) } });
  if (random.chance(0.25)) return inlineVolume(random);
  if (role === 'resident' || random.chance(0.35)) return claim(BOUND_CLAIMS);
  // Replicas that share an unbound claim would race its provisioner.
  if (role === 'replica' || random.chance(0.4))
    return { ephemeral: { volumeClaimTemplate: { spec: claimSpec(random) } } };
  return claim(random.chance(0.15) ? BROKEN_CLAIMS : UNBOUND_CLAIMS);
}

function classNames(random: Random, theme: Theme, role: Role): object {
  const unknown = role === 'probe' && random.chance(theme.policies / 10);
  const classes =
    role === 'resident' ? PRIORITY_CLASSES.slice(0, 3) : [...PRIORITY_CLASSES, 'high', 'system-cluster-critical'];
  const runtimes = role === 'resident' ? ['heavy'] : ['heavy', 'sandbox'];
  if (unknown) return { [random.pick(['priorityClassName', 'runtimeClassName'])]: 'unknown' };
  return {
    priorityClassName: random.maybePick(theme.priorities, classes),
    runtimeClassName: random.maybePick(0.04 + theme.policies / 6, runtimes),
  };
}

export function generatePod(random: Random, theme: Theme, name: string, role: Role): GeneratedPod {
  const app = random.pick(APPS);
  const labels = {
    app,
    tier: random.maybePick(0.7, ['front', 'back']),
    version: random.maybePick(0.7, ['v1', 'v2']),
    instance: name,
  };
  const isResident = role === 'resident';
  const podRules = isResident ? theme.podRules / 3 : theme.podRules;
  const volumes = random.maybe(isResident ? theme.volumes / 3 : theme.volumes, () =>
    random.times(1, random.pick([1, 2, 3]), (index) => ({ name: `data-${index}`, ...volume(random, role) })),
  );
  const spec = {
    ...generateContainers(random, theme, role === 'probe' ? 'any' : 'small'),
    ...classNames(random, theme, role),
    nodeSelector: random.maybe(theme.nodeRules / 2, () => nodeSelector(random)),
    tolerations: random.maybe(0.15 + theme.nodeRules, () => random.times(1, 3, () => toleration(random))),
    affinity: {
      nodeAffinity: nodeAffinity(random, isResident ? 0 : theme.nodeRules),
      podAffinity: podAffinity(random, app, podRules / 2, podRules),
      podAntiAffinity: podAffinity(random, app, podRules / (isResident ? 3 : 1.5), podRules),
    },
    topologySpreadConstraints: random.maybe(podRules * 1.3, () => spreadConstraints(random, app)),
    volumes,
  };
  const namespace = volumes ? STORAGE_NAMESPACE : random.pick(['default', 'default', 'shop', 'shop', 'batch']);
  return { namespace, template: { metadata: { labels }, spec } };
}
