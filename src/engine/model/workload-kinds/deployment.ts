import { scaled } from '../../base/int-or-percent.js';
import type { Deployment, UpdateStrategy } from '../../kubernetes/index.js';
import { REPLICA_SET } from './replica-set.js';
import { type BuiltInKind, replicated, type StrategyEdit } from './workload-kind.js';

export interface RollingLimits {
  readonly surge: number;
  readonly unavailable: number;
}

/**
 * Surge rounds up and unavailability down. If both come to nothing, one pod may be unavailable.
 * Mirrors ResolveFenceposts in pkg/controller/deployment/util/deployment_util.go.
 */
export function rollingLimits(strategy: UpdateStrategy | undefined, replicas: number): RollingLimits {
  const { maxSurge = '25%', maxUnavailable = '25%' } = strategy?.rollingUpdate ?? {};
  const [surge, unavailable] = [scaled(maxSurge, replicas, Math.ceil), scaled(maxUnavailable, replicas, Math.floor)];
  return { surge, unavailable: Math.min(replicas, surge + unavailable === 0 ? 1 : unavailable) };
}

const RESUME: StrategyEdit = { description: 'Resume the Deployment.', path: ['spec', 'paused'], value: false };
const RECREATE: StrategyEdit = {
  description: 'Use the Recreate strategy; no pod serves between the old ones and the new.',
  path: ['spec', 'strategy'],
  value: { type: 'Recreate' },
};

function oneMoreUnavailable(unavailable: number, replicas: number): StrategyEdit | null {
  if (unavailable >= replicas) return null;
  const effect = replicas === 1 ? 'the only pod stops before its successor starts' : 'an old pod makes way first';
  return {
    description: `Set maxUnavailable: ${unavailable + 1}, so that ${effect}.`,
    path: ['spec', 'strategy', 'rollingUpdate', 'maxUnavailable'],
    value: unavailable + 1,
  };
}

export const DEPLOYMENT: BuiltInKind<Deployment> = {
  ...replicated<Deployment>('apps', 'Deployment'),
  makes: REPLICA_SET,
  hasReplicaSets: true,
  updateRules({ spec: { strategy, paused = false, replicas = 1 } }) {
    const recreates = strategy?.type === 'Recreate';
    const unavailable = recreates ? replicas : rollingLimits(strategy, replicas).unavailable;
    return {
      paused,
      stopsOldPodsFirst: recreates || unavailable > 0,
      easing: paused ? RESUME : oneMoreUnavailable(unavailable, replicas),
      lastResort: RECREATE,
    };
  },
};
