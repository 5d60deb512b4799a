import { describe, expect, it } from '@jest/globals';
import fc from 'fast-check';
import { arbitraryCluster, arbitraryWorkload, seeded } from '../../support/arbitrary.js';
import { Lab, manifestOf } from '../../support/engine.js';
import { ZONE } from '../../support/objects.js';

const mostAllocated = {
  scheduler: {
    profiles: [{ pluginConfig: [{ name: 'NodeResourcesFit', args: { scoringStrategy: { type: 'MostAllocated' } } }] }],
  },
};
const settings = fc.constantFrom({}, {}, mostAllocated);

const change = fc.constantFrom(
  { cordon: { node: 'node-0' } },
  { removeNode: { node: 'node-1' } },
  { addNodes: { like: 'node-0', count: 2 } },
  { label: { node: 'node-0', set: { [ZONE]: 'z9', disk: 'ssd' } } },
  { taint: { node: 'node-0', add: [{ key: 'special', effect: 'NoExecute' as const }] } },
  { taint: { node: 'node-0', add: [{ key: 'soft', effect: 'PreferNoSchedule' as const }] } },
  { setMaxPods: { node: 'node-0', maxPods: 3 } },
  { scale: { workload: { name: 'c', kind: 'Deployment' }, replicas: 9 } },
);
const changes = fc.uniqueArray(change, { maxLength: 2 });

/** An update of a running app, or a new one. */
const manifest = fc
  .tuple(arbitraryWorkload('new', 30), fc.option(arbitraryWorkload('b')))
  .map(([first, second]) => manifestOf(first, ...(second ? [second] : [])));

/** Errors are answers too: a generated change may name a workload of another kind. */
function attempt(ask: () => unknown): unknown {
  try {
    return ask();
  } catch (error) {
    if (error instanceof Error && error.name === 'InputError') return error.message;
    throw error;
  }
}

describe('rankings, tallies and remembered victims', () => {
  it('place pods exactly as a full scan for every pod does', async () => {
    const requests = fc.array(fc.record({ manifest, changes }), { minLength: 3, maxLength: 3 });
    await fc.assert(
      fc.asyncProperty(arbitraryCluster(24), settings, requests, async ({ objects }, chosen, asked) => {
        const lab = await Lab.of(objects, { settings: chosen });
        for (const request of asked) {
          expect(attempt(() => lab.ask('fit', request))).toEqual(
            attempt(() => lab.ask('fit', request, { plain: true })),
          );
        }
      }),
      seeded(40),
    );
  });

  it('give the same drains', async () => {
    await fc.assert(
      fc.asyncProperty(arbitraryCluster(20), async ({ objects, nodes }) => {
        const lab = await Lab.of(objects);
        const flags = { ignoreDaemonSets: true, force: true };
        const request = { ...flags, nodes: nodes.slice(0, 2) };
        expect(lab.ask('drainability', flags)).toEqual(lab.ask('drainability', flags, { plain: true }));
        expect(lab.ask('drain', request)).toEqual(lab.ask('drain', request, { plain: true }));
      }),
      seeded(40),
    );
  });
});

describe('a fork', () => {
  it('leaves no trace, even when its question is abandoned half-way', async () => {
    const request = fc.record({ manifest, changes });
    await fc.assert(
      fc.asyncProperty(
        arbitraryCluster(),
        request,
        request,
        fc.nat(6),
        async ({ objects, nodes }, earlier, later, patience) => {
          const [used, fresh] = [await Lab.of(objects), await Lab.of(objects)];
          attempt(() => used.ask('fit', earlier));
          used.drain(nodes.slice(0, 2), { ignoreDaemonSets: true, force: true });

          let checkpoints = 0;
          const { checkpoint } = used.host;
          used.host.checkpoint = () => {
            if (checkpoints++ === patience) throw Object.assign(new Error('abandoned'), { name: 'InputError' });
          };
          attempt(() => used.ask('fit', earlier));
          used.host.checkpoint = checkpoint;

          expect(attempt(() => used.ask('fit', later))).toEqual(attempt(() => fresh.ask('fit', later)));
          expect(used.cluster.estimatedBytes).toBe(fresh.cluster.estimatedBytes);
        },
      ),
      seeded(30),
    );
  });
});
