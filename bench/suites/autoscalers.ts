import assert from 'node:assert/strict';
import type { FitAnswer } from '../../src/engine/contract/fit.js';
import type { ScaleDownAnswer } from '../../src/engine/contract/scale-down.js';
import { apart, HOST } from '../../test/support/objects.js';
import { newDeployment } from '../cluster.js';
import { median, timeDrainability } from '../questions.js';
import { duration, measureTable, type Row, times } from '../report.js';
import { type Service, withService } from '../service.js';
import type { Suite } from './suite.js';

const NODES = 1000;
const ADDED = 200;
const ONE_GROUP = {
  autoscaler: { kind: 'CLUSTER_AUTOSCALER' },
  nodePools: [{ name: 'all', selector: HOST, minNodes: 0, maxNodes: 2 * NODES }],
};

function growth(service: Service, cluster: string, schedulerMs: number | undefined): Row {
  return {
    name: `Karpenter: a fit that adds ${ADDED} nodes`,
    target: "Under 1/10 of kube-scheduler's plain fit",
    async measure() {
      const ms = await median(async (run) => {
        // Too large for any node that there is, and each on a node of its own.
        const workload = newDeployment(`large-${run}`, ADDED, {
          cpu: `${32_000 + run}m`,
          rules: apart(`large-${run}`),
        });
        const request = { manifest: JSON.stringify(workload), verdicts: false };
        const fit = await service.post<FitAnswer>(cluster, 'fit', request);
        assert.equal(fit.body.nodesAdded.length, ADDED);
        return fit.ms;
      });
      return { cells: [duration(ms)], isMet: schedulerMs === undefined ? undefined : ms < schedulerMs / 10 };
    },
  };
}

function scaleDown(service: Service, cluster: string, program: string): Row {
  return {
    name: `${program}: scale-down`,
    target: 'Under twice drainability',
    async measure() {
      const drainability = await timeDrainability(service, cluster, NODES);
      const { ms, body } = await service.post<ScaleDownAnswer>(cluster, 'scale-down', {});
      const removed = body.nodes.filter(({ action }) => action !== 'KEEP').length;
      assert.ok(removed > 0);
      const work = `${removed} nodes go and ${body.nodesAdded.length} come`;
      return {
        cells: [`${duration(ms)}, ${times(ms / drainability)} drainability; ${work}`],
        isMet: ms < 2 * drainability,
      };
    },
  };
}

/** Karpenter on AWS, with one NodePool that may launch any type of the catalogue; and cluster-autoscaler, with one group. */
export const autoscalers: Suite = async (bench) => {
  const [onKarpenter, plain] = [await bench.dump('autoscaled', NODES), await bench.dump('plain', NODES)];
  const schedulerMs = (await bench.scheduler('plain', NODES))?.plain.everyNode;
  await withService(async (service) => {
    await service.upload('karpenter', onKarpenter);
    await service.send('PUT', '/v1/clusters/groups', JSON.stringify({ settings: ONE_GROUP }));
    await service.upload('groups', plain);
    await measureTable(
      `Autoscalers on ${NODES} nodes`,
      ['Result'],
      [
        growth(service, 'karpenter', schedulerMs),
        scaleDown(service, 'karpenter', 'Karpenter'),
        scaleDown(service, 'groups', 'cluster-autoscaler'),
      ],
    );
  });
};
