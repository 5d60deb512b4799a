import type { PodDisruptionBudget } from '../../kubernetes/index.js';
import { labelOf } from '../../kubernetes/labels.js';
import type { Pod } from '../../model/pod.js';
import type { OperatorBudget } from './rule.js';

const OPERATOR = 'CloudNativePG';

function roleUnder({ spec }: PodDisruptionBudget): string | undefined {
  const labels = spec?.selector?.matchLabels;
  if (labelOf(labels, 'cnpg.io/cluster') === undefined) return undefined;
  return labelOf(labels, 'cnpg.io/instanceRole') ?? labelOf(labels, 'role');
}

const othersOf = (pod: Pod): Pod[] => [...pod.controller.pods].filter((other) => other !== pod && !other.finished);

function missingInstance(pod: Pod): string | null {
  const others = othersOf(pod);
  const down = others.find((other) => !other.healthy);
  if (down) return `${down.id} to be Ready`;
  return others.length + 1 < pod.controller.replicas ? 'a missing instance to be Ready' : null;
}

/** Mirrors setPrimaryOnSchedulableNode in internal/controller/replicas.go. */
export const postgresPrimary: OperatorBudget = {
  operator: OPERATOR,
  claims: (budget) => roleUnder(budget) === 'primary',
  waitsFor(_, pod) {
    const others = othersOf(pod);
    const missing = missingInstance(pod);
    if (missing !== null) return `${missing} before a switchover`;
    if (others.length === 0)
      return 'a replica to switch over to, and the Cluster has none: add an instance, or set enablePDB: false';
    const beside = others.find(({ node }) => node === pod.node);
    if (beside) return `${beside.id} to leave the primary's node before a switchover`;
    return others.some(({ node }) => node?.cordoned === false) ? null : 'a replica on a node that is not cordoned';
  },
  note: {
    severity: 'INFO',
    message:
      "The operator switches over to a replica when the primary's node is cordoned. That is taken to take no time.",
  },
};

/** A pod keeps its labels here, so the old primary, which is really a replica now, has to be counted in. */
export const postgresReplicas: OperatorBudget = {
  operator: OPERATOR,
  claims: (budget) => roleUnder(budget) === 'replica',
  waitsFor: (_, pod) => missingInstance(pod),
  overrules: true,
};
