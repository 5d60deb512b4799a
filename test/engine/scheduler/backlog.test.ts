import { describe, expect, it, jest } from '@jest/globals';
import fc from 'fast-check';
import { Cohort } from '../../../src/engine/scheduler/backlog.js';
import { arbitraryCluster, arbitraryWorkload, seeded } from '../../support/arbitrary.js';
import { Lab, manifestOf } from '../../support/engine.js';
import { apart, deployment, HOST, job, node, pod, type Raw, running, spread, ZONE } from '../../support/objects.js';

const FLAGS = { ignoreDaemonSets: true, force: true };

const sort = fc.record({
  cpu: fc.constantFrom('1', '3', '3900m', '7', '7900m', '9'),
  priority: fc.constantFrom(0, 0, -10, 100),
  rules: fc.constantFrom<object>({}, {}, { nodeSelector: { disk: 'ssd' } }, { tolerations: [{ operator: 'Exists' }] }),
});

/** Jobs of a few sorts, which take turns in the queue. They differ in rules that a cohort does not go by. */
const waitingJobs = fc
  .tuple(
    fc.array(sort, { minLength: 1, maxLength: 3 }),
    fc.array(fc.constantFrom({}, {}, {}, apart('a'), apart('b', ZONE), spread('c')), { minLength: 4, maxLength: 9 }),
    fc.nat(20),
  )
  .map(([sorts, extras, nominated]) =>
    extras.flatMap((extra, i): Raw[] => {
      const { cpu, priority, rules } = sorts[i % sorts.length] ?? {};
      const status = i === nominated ? { nominatedNodeName: 'node-1' } : {};
      return running(job(`waiting-${i}`, { cpu, spec: { ...rules, ...extra } }), [null], {
        spec: { priority },
        status,
      });
    }),
  );

describe("the snapshot's Pending pods", () => {
  it('fare in cohorts as they do one by one', async () => {
    const proofs = jest.spyOn(Cohort.prototype, 'isHopeless');
    let placedLater = 0;
    await fc.assert(
      fc.asyncProperty(
        arbitraryCluster(8),
        waitingJobs,
        arbitraryWorkload('b'),
        fc.constantFrom(-1, -1, 0),
        async ({ objects, nodes }, jobs, update, gracePeriodSeconds) => {
          const lab = await Lab.of([objects, jobs]);
          const flags = { ...FLAGS, gracePeriodSeconds };
          const changes = [{ addNodes: { like: 'node-0', count: 1 } }];
          const same: Lab['ask'] = (name, request) => {
            const answer = lab.ask(name, request);
            expect(answer).toEqual(lab.ask(name, request, { plain: true }));
            return answer;
          };
          same('drainability', flags);
          same('fit', { manifest: manifestOf(update), verdicts: false });
          same('drain', { ...flags, nodes: nodes.slice(0, 1), changes });
          const { timeline } = same('upgrade', { ...flags, nodes: nodes.slice(0, 2), keepOrder: true });
          same('resilience', { by: HOST });
          if (timeline.some(({ type, pod: id }) => type === 'POD_SCHEDULED' && /waiting-\d-0/.test(id ?? '')))
            placedLater++;
        },
      ),
      seeded(25),
    );
    const outcomes = proofs.mock.results.map(({ value }) => value);
    proofs.mockRestore();
    expect(Math.min(...[true, false].map((outcome) => outcomes.filter((it) => it === outcome).length))).toBeGreaterThan(
      100,
    );
    expect(placedLater).toBeGreaterThan(1);
  });

  it('take room that opens on a node where a sweep has put a pod arbitrarily', async () => {
    const lab = await Lab.of([
      [node('a'), node('b', { cpu: '8' }), node('c', { cpu: '8' }), node('d', { cpu: '8', memory: '256Gi' })],
      pod('leaving', { on: 'b', cpu: '4', metadata: { deletionTimestamp: '2026-01-01T00:00:05Z' } }),
      ['c', 'd'].map((on) => pod(`on-${on}`, { on, cpu: '2' })),
      running(deployment('web', { cpu: '1', memory: '4Gi' }), ['a']),
      running(job('large', { cpu: '8', spec: { securityContext: { sysctls: [{ name: 'kernel.msgmax' }] } } }), [null]),
    ]);
    const request = { selector: `${HOST}=a` };
    const answer = lab.ask('drainability', request);
    expect(answer).toEqual(lab.ask('drainability', request, { plain: true }));
    expect(answer.warnings.map(({ code }) => code)).toContain('SYSCTL_UNSAFE');
  });
});
