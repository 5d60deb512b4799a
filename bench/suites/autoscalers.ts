import assert from 'node:assert/strict';
import type { FitAnswer } from '../../src/engine/contract/fit.js';
import type { ScaleDownAnswer } from '../../src/engine/contract/scale-down.js';
import { apart } from '../../test/support/objects.js';
import { newDeployment } from '../cluster.js';
import { median, timeDrainability } from '../questions.js';
import { duration, printTable, target, times } from '../report.js';
import { withService } from '../service.js';
import type { Suite } from './suite.js';

const CLUSTER = 'autoscalers';
const NODES = 1000;
const ADDED = 200;

/** Karpenter on AWS, with one NodePool that may launch any type of the catalogue. */
export const autoscalers: Suite = async (bench) => {
  const onKarpenter = await bench.dump('autoscaled', NODES);
  const real = (await bench.scheduler('plain', NODES))?.plain.everyNode;
  await withService(async (service) => {
    await service.upload(CLUSTER, onKarpenter);
    const fit = await median(async (run) => {
      // Too large for any node that there is, and each on a node of its own.
      const workload = newDeployment(`large-${run}`, ADDED, { cpu: `${32_000 + run}m`, rules: apart(`large-${run}`) });
      const request = { manifest: JSON.stringify(workload), verdicts: false };
      const { ms, body } = await service.post<FitAnswer>(CLUSTER, 'fit', request);
      assert.equal(body.nodesAdded.length, ADDED);
      return ms;
    });
    const drainability = await timeDrainability(service, CLUSTER, NODES);
    const { ms, body } = await service.post<ScaleDownAnswer>(CLUSTER, 'scale-down', {});
    const removed = body.nodes.filter(({ action }) => action !== 'KEEP').length;
    assert.ok(removed > 0);

    printTable(`Karpenter on ${NODES} nodes`, [
      ['Question', 'Time', 'Target'],
      [
        `A fit that adds ${ADDED} nodes`,
        duration(fit),
        real ? target("A tenth of kube-scheduler's plain fit", fit < real / 10) : '',
      ],
      ['Drainability', duration(drainability), ''],
      [
        `A scale-down that removes ${removed} nodes and adds ${body.nodesAdded.length}`,
        `${duration(ms)}, ${times(ms / drainability)} that`,
        target('Under twice drainability', ms < 2 * drainability),
      ],
    ]);
  });
};
