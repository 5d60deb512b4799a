import { ROLLOUT } from '../../model/workload-kinds/operators.js';
import type { FieldSource, Stage } from '../../model/workload-kinds/origin.js';
import { refOf } from '../../model/workload.js';
import { adapter } from '../adapter.js';
import type { Kept } from '../fields.js';
import { SIDE_BY_SIDE, TEMPLATE } from '../parts.js';

const ROLLING_UPDATE: FieldSource = [
  ['spec', 'strategy', 'rollingUpdate'],
  ['spec', 'strategy', 'canary'],
];
const ANTI_AFFINITY = { requiredDuringSchedulingIgnoredDuringExecution: {} } as const;
const CANARY = {
  maxSurge: 'share',
  maxUnavailable: 'share',
  dynamicStableScale: 'flag',
  trafficRouting: { maxTrafficWeight: 'count' },
  steps: [{ setWeight: 'count', setCanaryScale: { weight: 'count', replicas: 'count' }, experiment: {} }],
  antiAffinity: ANTI_AFFINITY,
} as const;

/**
 * Behind a traffic router the stable version keeps all its pods to the end, unless it is told to shrink with its share:
 * weights of 20 and 50 then give new/old 20%/100%, 50%/80% and 100%/50% at the peaks.
 * Mirrors CalculateReplicaCountsForTrafficRoutedCanary in utils/replicaset/canary.go.
 */
function routedStages({ steps = [], dynamicStableScale, trafficRouting }: Kept<typeof CANARY>): Stage[] {
  const whole = Math.max(1, trafficRouting?.maxTrafficWeight ?? 100);
  const share = (weight: number): string => `${Math.ceil((100 * weight) / whole)}%`;
  const stages = steps.flatMap(({ setWeight, setCanaryScale: scale }): Stage[] => {
    if (setWeight === undefined) return [{ next: scale?.replicas ?? share(scale?.weight ?? 0), old: '100%' }];
    return [{ next: share(setWeight), old: dynamicStableScale ? share(Math.max(0, whole - setWeight)) : '100%' }];
  });
  return [...stages, ...SIDE_BY_SIDE];
}

export const rollout = adapter(
  ROLLOUT,
  {
    replicas: 'count',
    minReadySeconds: 'count',
    paused: 'flag',
    selector: 'selector',
    template: 'template',
    workloadRef: { kind: 'word', name: 'word' },
    strategy: { canary: CANARY, blueGreen: { antiAffinity: ANTI_AFFINITY } },
  },
  ({ metadata: { name }, spec: { workloadRef, strategy, ...spec } }, surroundings) => {
    const { kind = 'Deployment', name: referredName = '' } = workloadRef ?? {};
    const referred = workloadRef && kind === 'Deployment' ? surroundings.deployment(referredName) : undefined;
    const template = workloadRef ? referred?.spec.template : spec.template;
    if (template === undefined) {
      return [
        workloadRef ? `its template is in the ${kind} ${referredName}, which is not at hand` : 'it has no template',
      ];
    }
    const { canary, blueGreen } = strategy ?? {};
    const { maxSurge, maxUnavailable, steps = [] } = canary ?? {};
    const stages = blueGreen ? SIDE_BY_SIDE : canary?.trafficRouting && routedStages(canary);
    const rollingUpdate = stages ? { maxSurge: '100%', maxUnavailable: 0 } : { maxSurge, maxUnavailable };
    const ownStrategy = stages === undefined && referred === undefined;
    return [
      {
        owner: ROLLOUT,
        name,
        kind: 'Deployment',
        spec: { selector: referred?.spec.selector, ...spec, template, strategy: { rollingUpdate } },
        isVerbatim: true,
        stages,
        avoidsOldPods:
          (blueGreen ?? canary)?.antiAffinity?.requiredDuringSchedulingIgnoredDuringExecution !== undefined,
        source: referred && { ref: refOf(referred), object: referred },
        paths: [[TEMPLATE, TEMPLATE], ...(ownStrategy ? [ROLLING_UPDATE] : [])],
      },
      ...(steps.some(({ experiment }) => experiment) ? ['a step runs an experiment, with pods of its own'] : []),
    ];
  },
);
