import { describe, expect, it } from '@jest/globals';
import fc from 'fast-check';
import { FILTERS } from '../../../src/engine/scheduler/filters/index.js';
import { SCORERS } from '../../../src/engine/scheduler/scores/index.js';
import { arbitraryCluster, arbitraryWorkload, seeded } from '../../support/arbitrary.js';
import { Lab, manifestOf } from '../../support/engine.js';
import { ZONE } from '../../support/objects.js';

const mostAllocated = {
  scheduler: {
    profiles: [{ pluginConfig: [{ name: 'NodeResourcesFit', args: { scoringStrategy: { type: 'MostAllocated' } } }] }],
  },
};
const settings = fc.constantFrom({}, {}, mostAllocated);

/** The newest has other scores, a further filter and other messages. */
const version = fc.constantFrom('v1.34.3', 'v1.37.0');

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
function attempt<Answer>(ask: () => Answer): Answer | string {
  try {
    return ask();
  } catch (error) {
    if (error instanceof Error && error.name === 'InputError') return error.message;
    throw error;
  }
}

describe('rankings, tallies and remembered victims', () => {
  it('place pods exactly as a full scan for every pod does, under every plugin', async () => {
    const requests = fc.array(fc.record({ manifest, changes }), { minLength: 3, maxLength: 3 });
    const runs = { asked: 0, answered: 0, placing: 0 };
    const [refusing, scoring, details] = [new Set<string>(), new Set<string>(), new Set<string>()];
    await fc.assert(
      fc.asyncProperty(
        arbitraryCluster(24),
        settings,
        version,
        requests,
        async ({ objects }, chosen, release, asked) => {
          const lab = await Lab.of(objects, { settings: chosen, version: release });
          for (const request of asked) {
            const answer = attempt(() => lab.ask('fit', request));
            expect(answer).toEqual(attempt(() => lab.ask('fit', request, { plain: true })));
            runs.asked++;
            if (typeof answer === 'string') continue;
            runs.answered++;
            if (answer.workloads.some(({ placed }) => placed > 1)) runs.placing++;
            for (const { reasons, furtherReasons, scores } of answer.workloads.flatMap(({ nodes }) => nodes)) {
              for (const { plugin, detail } of [...reasons, ...furtherReasons]) {
                refusing.add(plugin);
                details.add(detail);
              }
              for (const { plugin, score } of scores) if (score > 0) scoring.add(plugin);
            }
          }
        },
      ),
      seeded(40),
    );

    expect(runs.answered).toBeGreaterThan(0.8 * runs.asked);
    expect(runs.placing).toBeGreaterThan(0.3 * runs.asked);
    expect(FILTERS.map(({ name }) => name).filter((name) => !refusing.has(name))).toEqual([]);
    expect(SCORERS.map(({ name }) => name).filter((name) => !scoring.has(name))).toEqual([]);
    const variety = (pattern: RegExp) => new Set([...details].flatMap((it) => pattern.exec(it)?.[0] ?? [])).size;
    const patterns = [/^\d+\/TCP is held/, /^volume \S+ is in z\d/, /^volume on-node-\d/, /^needs \d more of disk/];
    expect(patterns.filter((pattern) => variety(pattern) < 2)).toEqual([]);
  });

  it('give the same drains', async () => {
    let moving = 0;
    await fc.assert(
      fc.asyncProperty(arbitraryCluster(20), version, async ({ objects, nodes }, release) => {
        const lab = await Lab.of(objects, { version: release });
        const flags = { ignoreDaemonSets: true, force: true };
        const request = { ...flags, nodes: nodes.slice(0, 2) };
        expect(lab.ask('drainability', flags)).toEqual(lab.ask('drainability', flags, { plain: true }));
        const drain = lab.ask('drain', request);
        expect(drain).toEqual(lab.ask('drain', request, { plain: true }));
        if (drain.pods.some(({ replacement }) => replacement?.node)) moving++;
      }),
      seeded(40),
    );
    expect(moving).toBeGreaterThan(10);
  });
});

describe('a fork', () => {
  it('leaves no trace, even when its question is abandoned half-way', async () => {
    const request = fc.record({ manifest, changes });
    const runs = { abandoned: 0, answered: 0 };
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
          if (attempt(() => used.ask('fit', earlier)) === 'abandoned') runs.abandoned++;
          used.host.checkpoint = checkpoint;

          const answer = attempt(() => used.ask('fit', later));
          expect(answer).toEqual(attempt(() => fresh.ask('fit', later)));
          if (typeof answer !== 'string') runs.answered++;
          expect(used.cluster.estimatedBytes).toBe(fresh.cluster.estimatedBytes);
        },
      ),
      seeded(30),
    );
    expect(runs.abandoned).toBeGreaterThan(5);
    expect(runs.answered).toBeGreaterThan(20);
  });
});
