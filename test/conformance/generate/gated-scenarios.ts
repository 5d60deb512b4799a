// Rules of later releases that v1.34 has behind a gate.
import { HOSTNAME, workload, type WorkloadKind, ZONE } from './objects.js';
import type { RolloutScenario } from './rollout-scenario.js';
import { generateTimedNodes, type TemplateOptions, timedTemplate } from './timed-scenario.js';

export const LATER_GATES = {
  MaxUnavailableStatefulSet: true,
  PodTopologyLabelsAdmission: true,
  StorageCapacityScoring: true,
};

const NAME = 'web';
const [OLD_IMAGE, NEW_IMAGE] = ['registry.example/app:1', 'registry.example/app:2'];

interface Update {
  readonly kind: WorkloadKind;
  readonly replicas: readonly [before: number, after: number];
  readonly templates: readonly [before: TemplateOptions, after: TemplateOptions];
  readonly spec?: object;
  readonly heldBack?: number;
}

function scenarioOf({ kind, replicas, templates, spec = {}, heldBack = 0 }: Update) {
  return (namespace: string): RolloutScenario => {
    const version = (i: 0 | 1) =>
      workload(kind, { name: NAME, namespace }, timedTemplate(namespace, NAME, templates[i]), replicas[i], spec);
    return {
      namespace,
      nodes: generateTimedNodes(namespace, 2, { [NAME]: 3 }),
      workloads: [version(0)],
      policies: [],
      timing: { podStartupSeconds: 4.5, podShutdownSeconds: 2 },
      manifest: version(1),
      image: templates[1].image ?? OLD_IMAGE,
      ...{ minReadySeconds: 0, replicas: replicas[1], heldBack },
    };
  };
}

const statefulSet = (podManagementPolicy: string, maxUnavailable: number | string, partition = 0, slots = 1) =>
  scenarioOf({
    kind: 'StatefulSet',
    replicas: [6, 6],
    templates: [{}, { image: NEW_IMAGE, slots }],
    spec: { podManagementPolicy, updateStrategy: { rollingUpdate: { maxUnavailable, partition } } },
    heldBack: partition,
  });

/** No template has the label, so only its bound pods keep each other off a node. */
const zoned = { topologyKey: HOSTNAME, labelSelector: { matchExpressions: [{ key: ZONE, operator: 'Exists' }] } };
const awayFromZoned = {
  spec: { affinity: { podAntiAffinity: { requiredDuringSchedulingIgnoredDuringExecution: [zoned] } } },
};

export const GATED_ROLLOUTS = {
  parallel: statefulSet('Parallel', '59%'),
  ordered: statefulSet('OrderedReady', 3),
  partition: statefulSet('Parallel', 2, 3),
  oversized: statefulSet('Parallel', 2, 0, 4),
  // One pod at a time: in a burst, the scheduler places the next before it has seen the labels of the last.
  labels: scenarioOf({ kind: 'StatefulSet', replicas: [1, 3], templates: [awayFromZoned, awayFromZoned] }),
};
