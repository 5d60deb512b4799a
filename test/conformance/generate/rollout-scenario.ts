import { type Draft, workload, type WorkloadKind } from './objects.js';
import { Random } from './random.js';
import {
  generateTimedNodes,
  generateTiming,
  onePerNode,
  slotQuota,
  type TimedScenario,
  timedTemplate,
} from './timed-scenario.js';

export interface RolloutScenario extends TimedScenario {
  readonly manifest: Draft;
  readonly image: string;
  readonly minReadySeconds: number;
  /** The pods at the end of a complete rollout, and how many of them a partition keeps at the old version. */
  readonly replicas: number;
  readonly heldBack: number;
}

function strategy(random: Random, kind: WorkloadKind, partition: number): object {
  if (kind === 'StatefulSet') {
    const podManagementPolicy = random.pick(['OrderedReady', 'Parallel']);
    return { podManagementPolicy, updateStrategy: { rollingUpdate: { partition } } };
  }
  const rollingUpdate = random.pick([
    undefined,
    { maxSurge: 0, maxUnavailable: random.pick([1, 2, '50%']) },
    { maxSurge: random.pick([1, 2, '100%']), maxUnavailable: 0 },
    kind === 'Deployment' ? { maxSurge: random.pick([1, '30%']), maxUnavailable: random.pick([1, '40%']) } : undefined,
  ]);
  if (kind === 'DaemonSet') return { updateStrategy: { rollingUpdate } };
  return { strategy: random.chance(0.15) ? { type: 'Recreate' } : { rollingUpdate } };
}

export function generateRolloutScenario(seed: number, namespace: string): RolloutScenario {
  const random = new Random(seed);
  const name = 'web';
  const kind = random.pick<WorkloadKind>(['Deployment', 'Deployment', 'Deployment', 'StatefulSet', 'DaemonSet']);
  const nodeCount = random.int(2, 5);
  const before = kind === 'DaemonSet' ? nodeCount : random.int(1, 7);
  const isRescaled = kind !== 'DaemonSet' && random.chance(0.3);
  const replicas = isRescaled ? Math.max(1, before + random.pick([-2, -1, 1, 3])) : before;
  const image = isRescaled && random.chance(0.4) ? 'registry.example/app:1' : 'registry.example/app:2';
  const isChanged = image.endsWith(':2');
  const heldBack =
    kind === 'StatefulSet' && isChanged && random.chance(0.4) ? random.int(0, Math.min(before, replicas) - 1) : 0;
  const minReadySeconds = random.pick([0, 0, 0, 3]);

  const rule = before <= nodeCount ? random.pick([{}, { spec: onePerNode(name) }, { hostPort: 8080 }]) : {};
  const spec = { minReadySeconds, ...strategy(random, kind, heldBack) };
  const slots = isChanged && random.chance(0.2) ? 2 : 1;
  return {
    namespace,
    nodes: generateTimedNodes(namespace, nodeCount, {
      [name]: Math.ceil(before / nodeCount) + random.pick([0, 0, 1, 5]),
    }),
    workloads: [workload(kind, { name, namespace }, timedTemplate(namespace, name, rule), before, spec)],
    policies: random.chance(0.15) ? [slotQuota(namespace, name, before + random.int(0, 1))] : [],
    timing: generateTiming(random),
    manifest: workload(
      kind,
      { name, namespace },
      timedTemplate(namespace, name, { ...rule, image, slots }),
      replicas,
      spec,
    ),
    ...{ image, minReadySeconds, replicas, heldBack },
  };
}
