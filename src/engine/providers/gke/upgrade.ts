import { groupBy, inGroupsOf } from '../../base/collections.js';
import type { CallTarget, CloudWave, ManagedUpgrade } from '../managed-upgrade.js';
import { zoneOf } from '../node-facts.js';
import { capacityTypeOf } from '../registry.js';
import { POOL_LABEL } from './rules.js';

// From "Node upgrade strategies" and the reference of UpgradeSettings in GKE's documentation.

const HOUR = 3600;
const MOST_AT_ONCE = 100;
/** As `gcloud container clusters get-credentials` names it. None of the three parts can hold an underscore. */
const CONTEXT = /^gke_(?<project>[a-z][a-z\d.:-]*)_(?<location>[a-z][a-z\d-]*)_(?<name>[a-z][a-z\d-]*)$/;

function call({ pool, context }: CallTarget, flags: readonly string[]): ReturnType<ManagedUpgrade['call']> {
  const { project, location, name } = CONTEXT.exec(context ?? '')?.groups ?? {};
  if (project === undefined || location === undefined || name === undefined) {
    return "The snapshot does not show the GKE cluster's name. Give its context, gke_PROJECT_LOCATION_NAME.";
  }
  const place = [`--project=${project}`, `--location=${location}`];
  return [
    ['gcloud', 'container', 'node-pools', 'update', pool, `--cluster=${name}`, ...place, ...flags],
    ['gcloud', 'container', 'clusters', 'upgrade', name, `--node-pool=${pool}`, ...place],
  ];
}

export const gkeSurgeUpgrade: ManagedUpgrade = {
  title: "GKE's surge upgrade",
  poolLabels: [POOL_LABEL],
  defaults: { maxSurge: 1, maxUnavailable: 0, timeoutSeconds: HOUR, soakSeconds: 0, whenBlocked: 'FORCE' },
  ranges: { maxSurge: [0, MOST_AT_ONCE], maxUnavailable: [0, MOST_AT_ONCE] },
  whenBlocked: ['FORCE'],
  caveat: 'GKE does not define its order, and starts on a node as soon as any other is done, not in waves.',
  waves: ({ nodes, copyOf }, { maxSurge, maxUnavailable }) =>
    [...groupBy(nodes, ({ object }) => zoneOf(object)).values()]
      .flatMap((zone) => inGroupsOf(zone, Math.min(maxSurge + maxUnavailable, MOST_AT_ONCE)))
      .map((group) => ({
        surge: group.slice(0, maxSurge).map((node) => copyOf(node, 'new')),
        surgesMeanwhile: group.every(({ labels }) => capacityTypeOf(labels) === 'spot'),
        steps: group.map((node, i) => ({ node, successor: i < maxSurge ? null : copyOf(node, 'new') })),
      })),
  call: (target, { maxSurge, maxUnavailable }) =>
    call(target, [
      '--enable-surge-upgrade',
      `--max-surge-upgrade=${maxSurge}`,
      `--max-unavailable-upgrade=${maxUnavailable}`,
    ]),
};

/** `maxUnavailable` stands for the size of a batch. */
export const gkeBlueGreenUpgrade: ManagedUpgrade = {
  title: "GKE's blue-green upgrade",
  poolLabels: [POOL_LABEL],
  defaults: { maxSurge: 0, maxUnavailable: 1, timeoutSeconds: HOUR, soakSeconds: HOUR, whenBlocked: 'FORCE' },
  ranges: { maxUnavailable: [1, 1000], soakSeconds: [0, 7 * 24 * HOUR] },
  whenBlocked: ['FORCE'],
  caveat: 'GKE does not define its order. A batch that cannot be drained is taken to be waited for up to an hour.',
  waves({ nodes, copyOf }, { maxUnavailable, soakSeconds }) {
    const green = nodes.map((node) => copyOf(node, 'new'));
    const steps = nodes.map((node) => ({ node, successor: null }));
    const batches = inGroupsOf(steps, maxUnavailable).map((batch, i): CloudWave => ({
      ...(i === 0 && { surge: green, cordons: nodes }),
      steps: batch,
      keepsNodes: true,
    }));
    return [...batches, { waitSeconds: soakSeconds, steps, removal: 'DELETION' }];
  },
  call: (target, { maxUnavailable, soakSeconds }) =>
    call(target, [
      '--enable-blue-green-upgrade',
      `--standard-rollout-policy=batch-node-count=${maxUnavailable},batch-soak-duration=0s`,
      `--node-pool-soak-duration=${soakSeconds}s`,
    ]),
};
