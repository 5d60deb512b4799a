import { describe, expect, it } from '@jest/globals';
import { FILTERS } from '../../../src/engine/scheduler/filters/index.js';
import { localFilter } from '../../../src/engine/scheduler/framework/define.js';
import { PASS } from '../../../src/engine/scheduler/framework/plugin.js';
import { Scheduler } from '../../../src/engine/scheduler/scheduler.js';
import type { NodeObject } from '../../../src/engine/kubernetes/index.js';
import type { StoredObject } from '../../../src/engine/model/object-store.js';
import type { Pod } from '../../../src/engine/model/pod.js';
import { Lab } from '../../support/engine.js';
import { HOST, node, pod, type Raw } from '../../support/objects.js';
import { boundClaim, claim, DRIVER, mounts, reachableFrom, storageObject } from '../../support/storage.js';

const NAMES = Array.from({ length: 20 }, (_, i) => `n${i}`);
const csiNode = (name: string) =>
  storageObject('CSINode', name, { spec: { drivers: [{ name: DRIVER, allocatable: { count: 9 } }] } });

/** `place` says where the Pending pod would go, and which nodes had to be judged to find that out. */
async function watching(disk: Raw[]) {
  const nodes = NAMES.flatMap((name) => [node(name), csiNode(name)]);
  const { cluster } = await Lab.of([nodes, disk, pod('db', { cpu: '1', spec: mounts('data') })]);
  const judged = new Set<string>();
  const spy = localFilter({
    name: 'Spy',
    reads: { pod: [] },
    preFilter: () => ({}),
    filter: () => ({ status: ({ name }) => (judged.add(name), PASS), messages: () => [], detail: () => '' }),
  });
  const scheduler = new Scheduler(cluster, { filters: [spy, ...FILTERS] });
  const place = () => {
    judged.clear();
    return { chosen: scheduler.choose(cluster.findPod('default', 'db') as Pod)?.name, judged: [...judged] };
  };
  return { cluster, place };
}

describe('a ranking', () => {
  it('outlives the coming and going of nodes, and nested forks', async () => {
    const { cluster, place } = await watching(boundClaim('data'));
    expect(place()).toEqual({ chosen: 'n0', judged: expect.arrayContaining(NAMES) });
    cluster.fork(() => {
      cluster.fork((fork) => {
        cluster.nodes.add(node('large', { cpu: '64' }) as unknown as NodeObject);
        cluster.objects.put(csiNode('large') as StoredObject);
        fork.commit();
      });
      expect(place()).toEqual({ chosen: 'large', judged: ['large'] });
      cluster.fork(() => {
        for (const name of ['large', 'n0']) cluster.nodes.setPresent(cluster.nodes.require(name, ''), false);
        expect(place()).toEqual({ chosen: 'n1', judged: [] });
      });
    });
    expect(place()).toEqual({ chosen: 'n0', judged: ['n0'] });
  });

  it('outlives new objects that cannot change it', async () => {
    const { cluster, place } = await watching(boundClaim('data'));
    place();
    cluster.fork(() => {
      cluster.objects.put(claim('another') as StoredObject);
      cluster.objects.put({ apiVersion: 'v1', kind: 'Service', metadata: { name: 'db', namespace: 'default' } });
      expect(place()).toEqual({ chosen: 'n0', judged: [] });
    });
  });

  it('is not made for a pod that a local disk ties to its node', async () => {
    const { place } = await watching(boundClaim('data', reachableFrom(HOST, 'n7')));
    expect(place()).toEqual({ chosen: 'n7', judged: ['n7'] });
  });
});
