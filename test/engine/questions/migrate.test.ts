import { describe, expect, it } from '@jest/globals';
import { withFix } from '../../../src/engine/contract/common.js';
import { Lab, warningCodes } from '../../support/engine.js';
import { apart, budget, daemonSet, deployment, HOST, node, running, ZONE } from '../../support/objects.js';

const POOL = 'kops.k8s.io/instancegroup';
const timing = { podStartupSeconds: 7, podShutdownSeconds: 2 };
const type = (name, cpu, hourlyPrice, pods = '110') => {
  const capacity = { cpu, memory: '16Gi', pods };
  return { name, capacity, allocatable: capacity, hourlyPrice };
};
const instanceTypes = [
  type('old', '4', 1),
  type('large', '16', 3),
  type('small', '2', 0.5),
  type('narrow', '16', undefined, '2'),
];
const migrate = (lab, types, request = {}) =>
  lab.ask('migrate', { pool: 'web', instanceTypes: types, ignoreDaemonSets: true, timing, ...request });
const counts = ({ zones }) => zones.map(({ nodes }) => nodes);

/** The nodes a, b and c are in one zone, and d in another. */
function cluster(objects, settings = {}) {
  const labels = { [POOL]: 'web', 'node.kubernetes.io/instance-type': 'old' };
  const nodes = [...'abcd'].map((name) => node(name, { zone: name === 'd' ? 'two' : 'one', labels }));
  const agent = running(daemonSet('agent', { cpu: '500m' }), [...'abcd']);
  return Lab.of([nodes, agent, ...objects], { settings: { instanceTypes, ...settings } });
}
const web = (options = {}) => running(deployment('web', { cpu: '1', ...options }), [...'abcd']);

function withDisk(name, on, key, value) {
  const metadata = { name, namespace: 'default', annotations: { 'pv.kubernetes.io/bind-completed': 'yes' } };
  const required = { nodeSelectorTerms: [{ matchExpressions: [{ key, operator: 'In', values: [value] }] }] };
  const volumes = [{ name: 'data', persistentVolumeClaim: { claimName: name } }];
  return [
    { apiVersion: 'v1', kind: 'PersistentVolumeClaim', metadata, spec: { volumeName: name } },
    { apiVersion: 'v1', kind: 'PersistentVolume', metadata: { name }, spec: { nodeAffinity: { required } } },
    ...running(deployment(name, { spec: { volumes } }), [on]),
  ];
}

describe('a migration', () => {
  it('compares types by nodes, overhead and cost, with an unknown price last', async () => {
    const answer = migrate(await cluster([web()]), ['narrow', 'large', 'small']);
    expect(answer).toMatchObject({ hourlyCostBefore: 4, current: { nodes: 4, room: { cpu: 16, daemonCpu: 2 } } });
    expect(answer.options.map(counts)).toEqual([
      [2, 2],
      [1, 1],
      [3, 1],
    ]);
    expect(answer.options).toMatchObject([
      { instanceType: 'small', works: true, hourlyCostDuring: 6, hourlyCostAfter: 2 },
      { instanceType: 'large', works: true, hourlyCostAfter: 6, room: { cpu: 32, daemonCpu: 1, podSlots: 220 } },
      { instanceType: 'narrow', works: true, hourlyCostDuring: null, hourlyCostAfter: null },
    ]);
    expect(answer.priceSources).toMatchObject([{ kind: 'SETTINGS' }]);
  });

  it('adds the nodes that totals do not show, and a drain with its changes agrees', async () => {
    const lab = await cluster([web({ spec: apart('web') }), budget('web', { maxUnavailable: 1 })]);
    const [option] = migrate(lab, ['large'], { waveSize: 2 }).options;
    expect(option).toMatchObject({ works: true, nodes: 4, nodesByTotals: 2, workloads: [{ minReady: 3 }] });
    expect(option?.waves.map(({ nodes }) => nodes.join(''))).toEqual(['ab', 'cd']);
    expect(option?.command).toMatch(/have_joined 4 [^]*kubectl cordon a b c d [^]*kubectl delete node d /);
    const drain = lab.drain([...'abcd'], { ignoreDaemonSets: true, changes: option?.changes });
    expect(drain).toMatchObject({ outcome: 'COMPLETED', recovered: true });
  });

  it("keeps spare room and the pool's minimum, and is not bound by its maximum", async () => {
    const lab = await cluster([web()], { nodePools: [{ name: 'web', minNodes: 3, maxNodes: 4 }] });
    expect(migrate(lab, ['large']).options).toMatchObject([{ works: true, nodes: 3 }]);
    expect(migrate(lab, ['small'], { maxUtilization: 0.5 }).options.map(counts)).toEqual([[4, 2]]);
  });

  it('gives no commands for a type that cannot hold a pod', async () => {
    const [option] = migrate(await cluster([web({ cpu: '3' })]), ['small']).options;
    expect(option).toMatchObject({ works: false, command: '', message: expect.stringMatching(/Insufficient cpu/) });
  });

  it.each([
    ['a budget', [web(), budget('web', { minAvailable: 4 })], /Scale .*web to 5/],
    ['an emptyDir', [web({ spec: { volumes: [{ name: 'tmp', emptyDir: {} }] } })], /--delete-emptydir-data/],
  ])('gives a fix for %s, with which the move works', async (_, objects, description) => {
    const lab = await cluster(objects);
    const { options } = migrate(lab, ['small', 'large']);
    expect(options).toMatchObject([{ works: false }, { works: false }]);
    for (const { instanceType, blockers } of options) {
      const { fix } = blockers[0];
      expect(fix.description).toMatch(description);
      expect(migrate(lab, [instanceType], withFix({}, fix)).options).toMatchObject([{ works: true }]);
    }
  });

  it('does not advise a looser budget where the type is too small', async () => {
    const lab = await cluster([web({ cpu: '3' }), budget('web', { maxUnavailable: 1 })]);
    const [{ blockers }] = migrate(lab, ['small']).options;
    expect(blockers).toMatchObject([{ code: 'REPLACEMENT_UNSCHEDULABLE', fix: null }]);
  });

  it('names the pods that disks pin', async () => {
    const zonal = withDisk('db', 'd', ZONE, 'two');
    expect(migrate(await cluster([zonal]), ['large']).options[0]?.works).toBe(true);
    const answer = migrate(await cluster([zonal, withDisk('cache', 'a', HOST, 'a')]), ['large']);
    expect(answer.pinnedPods).toMatchObject([
      { pod: 'default/cache-0', pinnedTo: 'NODE', node: 'a' },
      { pod: 'default/db-0', pinnedTo: 'ZONE', zone: 'two' },
    ]);
    expect(answer.options).toMatchObject([{ works: false, nodes: 2, message: expect.stringContaining('cache-0') }]);
  });

  it("warns of pods that select the pool's name", async () => {
    const codes = async (spec) => warningCodes(migrate(await cluster([web({ spec })]), ['large']));
    expect(await codes({ nodeSelector: { [POOL]: 'web' } })).toContain('POOL_SELECTED_BY_NAME');
    expect(await codes({})).not.toContain('POOL_SELECTED_BY_NAME');
  });

  it('names an unknown type or pool', async () => {
    const lab = await cluster([]);
    const named = (path, name) =>
      expect.objectContaining({ errors: [{ path, message: expect.stringContaining(name) }] });
    expect(() => migrate(lab, ['large', 'lagre'])).toThrow(named('instanceTypes[1]', 'lagre'));
    expect(() => migrate(lab, ['large'], { pool: 'wob' })).toThrow(named('pool', 'wob'));
  });
});
