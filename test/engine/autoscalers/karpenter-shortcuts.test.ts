import { expect, test } from '@jest/globals';
import fc from 'fast-check';
import { Fitting } from '../../../src/engine/autoscalers/karpenter/fitting.js';
import type { Option } from '../../../src/engine/autoscalers/karpenter/template.js';
import { seeded } from '../../support/arbitrary.js';
import { karpenterLab, managed, nodePool } from '../../support/karpenter.js';
import { apart, budget, daemonSet, deployment, running, spread, ZONE } from '../../support/objects.js';

test('a witness leaves the types that filtering after every pod does', () => {
  const sizes = fc.record({ cpu: fc.nat(40), memory: fc.nat(40) });
  const step = fc.record({ cpu: fc.nat(9), memory: fc.nat(9), ruledOut: fc.option(fc.nat(11)) });
  fc.assert(
    fc.property(fc.array(sizes, { maxLength: 12 }), fc.array(step), (types, steps) => {
      const room = (name: string) => Float64Array.from(types, (type) => (name === 'cpu' ? type.cpu : type.memory));
      let left = types.map((_, index) => ({ index }) as Option);
      let fitting = new Fitting({ room }, left);
      const total = { cpu: 0, memory: 0 };
      for (const { ruledOut, ...requests } of steps) {
        const narrow = (options: readonly Option[]) => options.filter(({ index }) => index !== ruledOut);
        fitting = fitting.plus(new Map(Object.entries(requests)));
        if (ruledOut !== null) fitting = fitting.within(narrow);
        for (const name of ['cpu', 'memory'] as const) {
          total[name] += requests[name];
          left = narrow(left).filter(({ index }) => total[name] <= (room(name)[index] ?? 0));
        }
        expect([fitting.isEmpty, fitting.options]).toEqual([left.length === 0, left]);
      }
    }),
    seeded(200),
  );
});

const RULES = [() => ({}), apart, spread, () => ({ nodeSelector: { [ZONE]: 'b' } })];
const machine = fc.record({ cores: fc.constantFrom(4, 8), zone: fc.constantFrom('a', 'b'), hasAgent: fc.boolean() });
const app = fc.record({
  cpu: fc.constantFrom('200m', '500m', '900m'),
  rules: fc.constantFrom(...RULES),
  places: fc.uniqueArray(fc.nat(7), { minLength: 1, maxLength: 5 }),
  maxUnavailable: fc.constantFrom(null, null, 1, 1, 0),
});

test('what is kept from one plan and one removal to the next changes no scale-down', async () => {
  const actions = new Set<string>();
  const [machines, apps] = [
    fc.array(machine, { minLength: 8, maxLength: 8 }),
    fc.array(app, { minLength: 3, maxLength: 5 }),
  ];
  await fc.assert(
    fc.asyncProperty(machines, apps, async (nodes, workloads) => {
      const withAgent = nodes.flatMap(({ hasAgent }, i) => (hasAgent ? `n${i}` : []));
      const lab = await karpenterLab([
        nodePool('general', { disruption: { budgets: [{ nodes: '50%' }] } }),
        nodes.map(({ cores, zone }, i) => managed(`n${i}`, cores, { zone })),
        running(daemonSet('agent', { cpu: '400m' }), withAgent),
        ...workloads.map(({ cpu, rules, places, maxUnavailable }, i) => [
          ...running(
            deployment(`app-${i}`, { cpu, replicas: places.length, spec: rules(`app-${i}`) }),
            places.map((place) => `n${place}`),
          ),
          ...(maxUnavailable === null ? [] : [budget(`app-${i}`, { maxUnavailable })]),
        ]),
      ]);
      const plain = lab.ask('scaleDown', {}, { plain: true });
      expect(lab.ask('scaleDown', {})).toEqual(plain);
      for (const { action } of plain.nodes) actions.add(action);
    }),
    seeded(20),
  );
  expect(actions).toEqual(new Set(['KEEP', 'DELETE', 'REPLACE']));
});

test('the loss of a zone and a fit do not take their offerings from each other', async () => {
  const create = () =>
    karpenterLab([
      nodePool('general'),
      [managed('in-a', 2), managed('in-b', 2, { zone: 'b' })],
      running(deployment('web', { cpu: '1500m', replicas: 2 }), ['in-a', 'in-b']),
    ]);
  const large = deployment('large', { cpu: '3', spec: { nodeSelector: { [ZONE]: 'a' } } });
  const [one, other] = [await create(), await create()];
  const fit = one.fit(large);
  const resilience = other.ask('resilience', { by: ZONE });

  expect(fit.fits).toBe(true);
  expect(other.fit(large)).toEqual(fit);
  expect(one.ask('resilience', { by: ZONE })).toEqual(resilience);
});
