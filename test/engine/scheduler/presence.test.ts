import { describe, expect, test } from '@jest/globals';
import fc from 'fast-check';
import type { ClusterNode } from '../../../src/engine/model/node.js';
import type { Pod } from '../../../src/engine/model/pod.js';
import { Scheduler } from '../../../src/engine/scheduler/scheduler.js';
import { Lab } from '../../support/engine.js';
import { apart, HOST, node, pod, type Raw, spread } from '../../support/objects.js';

const EMPTY = ['a-1', 'b-1', 'c-0', 'c-1'];
const labels = { app: 'web' };

/** Zones a and b have a replica each. The image is worth a score only once few other nodes are left. */
async function labWith(spec: object) {
  const nodes = ['a-0', 'b-0', ...EMPTY].map((name): Raw => {
    const plain = node(name, { zone: name.charAt(0) });
    const images = name === 'c-1' ? [{ names: ['large:1'], sizeBytes: 130 * 2 ** 20 }] : [];
    return { ...plain, status: { ...(plain['status'] as object), images } };
  });
  const replicas = ['a-0', 'b-0'].map((nodeName) => pod(`web-${nodeName}`, { labels, spec: { nodeName } }));
  const { cluster } = await Lab.of([nodes, replicas, pod('new', { labels, spec })]);
  const empty = EMPTY.map((name) => cluster.nodes.require(name, ''));
  return { cluster, empty, waiting: cluster.findPod('default', 'new') as Pod };
}

const named = { nodeSelectorTerms: [{ matchFields: [{ key: 'metadata.name', operator: 'In', values: ['c-0'] }] }] };

describe.each([
  ['keeps apart', apart('web'), true],
  ['spreads over zones', spread('web'), true],
  ['would rather spread', spread('web', { whenUnsatisfiable: 'ScheduleAnyway' }), true],
  ['spreads over hosts', spread('web', { topologyKey: HOST }), false],
  ['names its node', { affinity: { nodeAffinity: { requiredDuringSchedulingIgnoredDuringExecution: named } } }, false],
  ['has an image that a node holds', { containers: [{ name: 'main', image: 'large:1' }] }, false],
])('a pod that %s', (_, spec, isKept) => {
  test(`${isKept ? 'keeps' : 'loses'} its cycle when a node goes`, async () => {
    const { cluster, empty, waiting } = await labWith(spec);
    const scheduler = new Scheduler(cluster);
    scheduler.choose(waiting);
    const before = scheduler.cycleFor(waiting);

    cluster.nodes.setPresent(empty[0] as ClusterNode, false);

    expect(scheduler.cycleFor(waiting) === before).toBe(isKept);
  });

  test('fares as without shortcuts, whichever nodes come and go', async () => {
    const { cluster, empty, waiting } = await labWith(spec);
    const [quick, plain] = [new Scheduler(cluster), new Scheduler(cluster, { plain: true })];
    const viewOf = (scheduler: Scheduler) => ({
      chosen: scheduler.choose(waiting)?.name,
      feasible: cluster.nodes.all.map((it) => scheduler.cycleFor(waiting).passes(it)),
    });
    const property = fc.property(fc.array(fc.subarray(empty), { maxLength: 6 }), (steps) => {
      cluster.fork(() => {
        for (const it of steps) {
          for (const flipped of it) cluster.nodes.setPresent(flipped, !flipped.present);
          expect(viewOf(quick)).toEqual(viewOf(plain));
        }
      });
    });
    fc.assert(property, { seed: 14, numRuns: 30 });
  });
});
