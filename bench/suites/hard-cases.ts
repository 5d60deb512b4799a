import assert from 'node:assert/strict';
import type { HeadroomAnswer } from '../../src/engine/contract/headroom.js';
import type { UpgradeAnswer } from '../../src/engine/contract/upgrade.js';
import { newDeployment, PODS_PER_NODE, preferred, RACE_RULES } from '../cluster.js';
import { freshWorkload, median, raceReplicas, timeDrain, timeDrainability, timeFit, timeRace } from '../questions.js';
import { duration, printTable } from '../report.js';
import { withService } from '../service.js';
import type { Suite } from './suite.js';

const [USUAL, OWN_SHAPES] = ['hard-cases', 'own-shapes'];
const RUNS = 3;

/** Questions on which the shortcuts help least. */
export const hardCases: Suite = async ({ nodes, dump }) => {
  const [usual, ownShapes] = [await dump('json', nodes), await dump('json', nodes, true)];
  const replicas = raceReplicas(nodes);
  await withService(async (service) => {
    const rows = [['Question', 'Time']];
    const add = async (name: string, measure: () => Promise<number>, runs = RUNS) =>
      rows.push([name, duration(await median(measure, runs))]);
    const post = async (question: string, body: object) => (await service.post(USUAL, question, body)).ms;
    await service.upload(USUAL, usual);

    await add('200 different workloads of 5 replicas', () => {
      const workloads = Array.from({ length: 200 }, (_, i) =>
        freshWorkload(5, i % 2 ? RACE_RULES.plain : RACE_RULES.constrained),
      );
      return timeFit(service, USUAL, workloads);
    });
    await add(`${replicas} replicas with preferred pod affinity`, () =>
      timeFit(service, USUAL, [freshWorkload(replicas, (app) => preferred('podAffinity', app))]),
    );
    await add(`${replicas} replicas that each preempt, on a cluster with no free slot`, () => {
      const changes = [{ setMaxPods: { selector: 'kubernetes.io/os', maxPods: PODS_PER_NODE } }];
      return timeFit(
        service,
        USUAL,
        [freshWorkload(replicas, () => ({ priorityClassName: 'system-cluster-critical' }))],
        { changes },
      );
    });
    await add('A pod that fits nowhere, with every verdict and hints', () =>
      post('fit', { manifest: JSON.stringify(newDeployment('huge', 1, { cpu: '30' })) }),
    );
    await add('Headroom of a pod of 1m and 1Mi', async () => {
      const manifest = JSON.stringify(newDeployment('tiny', 1, { cpu: '1m', memory: '1Mi' }));
      const { ms, body } = await service.post<HeadroomAnswer>(USUAL, 'headroom', { manifest });
      assert.ok((body.workloads[0]?.additionalReplicas ?? 0) > nodes);
      return ms;
    });
    await add(
      `Upgrade of ${nodes / 10} nodes, 10 at a time`,
      async () => {
        const request = { selector: 'pool=pool-0', ignoreDaemonSets: true, maxUnavailable: 10 };
        const { ms, body } = await service.post<UpgradeAnswer>(USUAL, 'upgrade', request);
        assert.equal(body.outcome, 'COMPLETED');
        return ms;
      },
      1,
    );
    await add('Resilience to the loss of each node', () => post('resilience', {}), 1);
    await add(
      'Resilience to the loss of each zone',
      () => post('resilience', { by: 'topology.kubernetes.io/zone' }),
      1,
    );
    await add('Findings', async () => (await service.send('GET', `/v1/clusters/${USUAL}/findings`)).ms, 1);

    const own = 'Every pod with its own shape:';
    await add(`${own} upload`, async () => (await service.upload(OWN_SHAPES, ownShapes)).ms, 1);
    await add(`${own} fit of ${replicas} replicas`, () => timeRace(service, OWN_SHAPES, nodes, 'constrained'), 1);
    await add(`${own} drain of one node`, () => timeDrain(service, OWN_SHAPES, nodes >> 1));
    await add(`${own} drainability`, () => timeDrainability(service, OWN_SHAPES, nodes), 1);
    printTable(`Hard cases on ${nodes} nodes`, rows);
  });
};
