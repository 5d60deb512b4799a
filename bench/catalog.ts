// The questions that several suites put to a cluster.
import assert from 'node:assert/strict';
import type { HeadroomAnswer } from '../src/engine/contract/headroom.js';
import type { UpgradeAnswer } from '../src/engine/contract/upgrade.js';
import { ZONE } from '../test/support/objects.js';
import { newDeployment, PODS_PER_NODE, RACE_RULES } from './cluster.js';
import { freshWorkload, type Question, raceReplicas, timeDrain, timeDrainability, timeFit } from './questions.js';

export function posted(name: string, route: string, body: object = {}): Question {
  return { name, time: async ({ service, cluster }) => (await service.post(cluster, route, body)).ms };
}

export const FIT: Question = {
  name: 'Fit of one replica, with every verdict',
  time: ({ service, cluster }) => timeFit(service, cluster, [freshWorkload(1)], { verdicts: true }),
};

export const MANY_WORKLOADS: Question = {
  name: 'Fit of 200 different workloads of 5 replicas',
  time({ service, cluster, nodes }) {
    const rulesOf = (index: number) => (index % 2 ? RACE_RULES.plain : RACE_RULES.constrained);
    const workloads = Array.from({ length: Math.min(200, nodes) }, (_, index) => freshWorkload(5, rulesOf(index)));
    return timeFit(service, cluster, workloads);
  },
};

export const PREEMPTION: Question = {
  name: 'Fit of replicas that each preempt',
  time({ service, cluster, nodes }) {
    const changes = [{ setMaxPods: { selector: 'kubernetes.io/os', maxPods: PODS_PER_NODE } }];
    const critical = freshWorkload(raceReplicas(nodes), () => ({ priorityClassName: 'system-cluster-critical' }));
    return timeFit(service, cluster, [critical], { changes });
  },
};

export const HEADROOM: Question = {
  name: 'Headroom of a pod of 1m and 1Mi',
  async time({ service, cluster, nodes }) {
    const manifest = JSON.stringify(newDeployment('tiny', 1, { cpu: '1m', memory: '1Mi' }));
    const { ms, body } = await service.post<HeadroomAnswer>(cluster, 'headroom', { manifest });
    assert.ok((body.workloads[0]?.additionalReplicas ?? 0) > nodes);
    return ms;
  },
};

export const DRAIN: Question = {
  name: 'Drain of one node',
  time: ({ service, cluster, nodes, run }) => timeDrain(service, cluster, (run * 431) % nodes),
};

export const DRAINABILITY: Question = {
  name: 'Drainability',
  time: ({ service, cluster, nodes }) => timeDrainability(service, cluster, nodes),
};

export const UPGRADE: Question = {
  name: 'Upgrade of a tenth of the nodes, 10 at a time',
  async time({ service, cluster }) {
    const request = { selector: 'pool=pool-0', ignoreDaemonSets: true, maxUnavailable: 10 };
    const { ms, body } = await service.post<UpgradeAnswer>(cluster, 'upgrade', request);
    assert.equal(body.outcome, 'COMPLETED');
    return ms;
  },
};

export const FINDINGS = posted('Findings', 'findings');
export const NODE_LOSS = posted('Resilience to the loss of each node', 'resilience');
export const ZONE_LOSS = posted('Resilience to the loss of each zone', 'resilience', { by: ZONE });
