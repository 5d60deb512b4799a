import { describe, expect, it } from '@jest/globals';
import { withFix } from '../../../src/engine/contract/common.js';
import { Lab, warningCodes } from '../../support/engine.js';
import { budget, daemonSet, deployment, node, running } from '../../support/objects.js';

const timing = { podStartupSeconds: 7, podShutdownSeconds: 2 };
const REGION = 'topology.kubernetes.io/region';
const TYPE = 'node.kubernetes.io/instance-type';
const POOLS = {
  EKS: { 'eks.amazonaws.com/nodegroup': 'web', [REGION]: 'us-east-1', [TYPE]: 'm6i.xlarge' },
  GKE: { 'cloud.google.com/gke-nodepool': 'web' },
  AKS: {
    'kubernetes.azure.com/agentpool': 'web',
    'kubernetes.azure.com/cluster': 'MC_rg_prod_eastus',
    [REGION]: 'eastus',
  },
  TKE: {},
};
const upgrade = (lab, strategy, request = {}) =>
  lab.ask('upgrade', { selector: 'kubernetes.io/hostname', nodeAwaySeconds: 100, timing, strategy, ...request });
const order = ({ waves }) => waves.map(({ nodes }) => nodes.join());
const strict = budget('web', { maxUnavailable: 0 });

/** The nodes a and c are in one zone, and b in another. */
function cluster(cloud, objects: object[] = [], labels = {}, options = {}) {
  const nodes = [...'abc'].map((name) =>
    node(name, { zone: name === 'b' ? 'two' : 'one', labels: { ...POOLS[cloud], ...labels } }),
  );
  const pods = [running(deployment('web', { cpu: '1' }), ['a', 'b']), running(daemonSet('agent'), [...'abc'])];
  return Lab.of([nodes, ...pods, objects.flat() as never], options);
}

describe('EKS', () => {
  it('surges by two nodes a zone, replaces each node, and shrinks again', async () => {
    const answer = upgrade(await cluster('EKS'), 'EKS');
    expect(order(answer)).toEqual(['a', 'b', 'c', 'a-surge-1', 'b-surge-1', 'a-surge-2', 'b-surge-2']);
    // The surge joins, the pod stops and is seen to be gone, the pause passes, and the replacement joins.
    expect(answer.waves[0]?.endedAtSeconds).toBe(100 + 3 + 60 + 100);
    expect(answer).toMatchObject({ outcome: 'COMPLETED', recovered: true, forcedPods: [] });
    expect(answer.nodesAdded).toHaveLength(7);
    expect(answer.nodesAdded[0]).toMatchObject({ pool: 'web', hourlyPrice: 0.192, readyAtSeconds: 100 });
    expect(answer.priceSources).toMatchObject([{ kind: 'LIST' }]);
  });

  it('fails after 15 minutes of a budget, with a fix that works', async () => {
    const lab = await cluster('EKS', [strict]);
    const answer = upgrade(lab, 'EKS');
    expect(answer).toMatchObject({ outcome: 'FAILED', durationSeconds: 1000, forcedPods: [] });
    expect(answer.firstBlocker?.message).toMatch(/^PodEvictionFailure: EKS stops after 15m\. default\/web-0 /);
    expect(upgrade(lab, 'EKS', withFix({}, answer.firstBlocker?.fix as never)).outcome).toBe('COMPLETED');
  });

  it('waits as long for a pod under two budgets', async () => {
    const loose = budget('web', { minAvailable: 0 });
    const lab = await cluster('EKS', [loose, { ...loose, metadata: { name: 'other', namespace: 'default' } }]);
    expect(upgrade(lab, 'EKS')).toMatchObject({ durationSeconds: 1000, firstBlocker: { code: 'OVERLAPPING_BUDGETS' } });
  });

  it('deletes the pods then, if it is forced', async () => {
    const answer = upgrade(await cluster('EKS', [strict]), 'EKS', { cloud: { whenBlocked: 'FORCE' } });
    expect(answer.outcome).toBe('COMPLETED');
    expect(answer.forcedPods[0]).toMatchObject({ pod: 'default/web-0', atSeconds: 1000, budgets: ['default/web'] });
  });

  it('has nowhere to put the first pod under the minimal strategy', async () => {
    const { timeline } = upgrade(await cluster('EKS'), 'EKS_MINIMAL');
    expect(timeline.find(({ type }) => type === 'POD_SCHEDULED')).toMatchObject({ node: 'a-new', atSeconds: 163 });
  });
});

describe('GKE', () => {
  it('takes one zone at a time, and forces pods out after an hour', async () => {
    const answer = upgrade(await cluster('GKE', [strict]), 'GKE_SURGE', { cloud: { maxSurge: 3 } });
    expect(order(answer)).toEqual(['a,c', 'b']);
    expect(answer).toMatchObject({ outcome: 'COMPLETED', recovered: true, blockers: [] });
    expect(answer.forcedPods.map(({ atSeconds }) => atSeconds)).toEqual([3700, 7400]);
    expect(warningCodes(answer)).toContain('BUDGET_OVERRIDDEN');
  });

  it('does not wait for a new spot node', async () => {
    const lab = await cluster('GKE', [], { 'cloud.google.com/gke-spot': 'true' });
    expect(upgrade(lab, 'GKE_SURGE').nodes[0]?.startedAtSeconds).toBe(0);
  });

  it('leaves what a budget holds on the blue pool until the soak has ended', async () => {
    const answer = upgrade(await cluster('GKE', [strict]), 'GKE_BLUE_GREEN', {
      cloud: { maxUnavailable: 3, soakSeconds: 600 },
    });
    expect(answer.waves[0]?.addedNodes).toEqual(['a-new', 'b-new', 'c-new']);
    expect(answer.forcedPods.map(({ atSeconds }) => atSeconds)).toEqual([4300, 4300]);
    expect(answer).toMatchObject({ outcome: 'COMPLETED', workloads: [{ minReady: 0, finalReady: 2 }] });
    expect(answer.nodes).toHaveLength(3);
  });

  it('fails where the address range has no room for the surge', async () => {
    const settings = { network: { containerCidrs: ['10.0.0.0/22'] } };
    const answer = upgrade(await cluster('GKE', [], {}, { settings }), 'GKE_BLUE_GREEN');
    expect(answer).toMatchObject({ outcome: 'FAILED', firstBlocker: { code: 'CONTAINER_CIDR_EXHAUSTED' } });
  });
});

describe('AKS', () => {
  it('reimages each node after its soak, and drains the spare last', async () => {
    const answer = upgrade(await cluster('AKS'), 'AKS', { cloud: { soakSeconds: 120 } });
    expect(order(answer)).toEqual(['a', 'b', 'c', 'a-surge']);
    expect(answer).toMatchObject({ outcome: 'COMPLETED', recovered: true });
    expect(answer.waves[0]?.endedAtSeconds).toBe(100 + 3 + 120 + 100);
  });

  it.each([
    [{}, ['FAILED', 'BLOCKED', 'BLOCKED'], 1900],
    [{ timeoutSeconds: 300 }, ['FAILED', 'BLOCKED', 'BLOCKED'], 400],
    [{ cloud: { whenBlocked: 'QUARANTINE' } }, ['FAILED', 'FAILED', 'COMPLETED'], 1900],
    [{ cloud: { whenBlocked: 'FORCE' } }, ['COMPLETED', 'COMPLETED', 'COMPLETED'], 103],
  ])('meets a budget with %j', async (request, outcomes, firstEnd) => {
    const { nodes } = upgrade(await cluster('AKS', [strict]), 'AKS', request);
    expect(nodes.slice(0, 3).map(({ outcome }) => outcome)).toEqual(outcomes);
    expect(nodes[0]?.endedAtSeconds).toBe(firstEnd);
  });
});

describe('TKE', () => {
  it('refuses to reinstall a node that has all the pods of a workload', async () => {
    const answer = upgrade(await cluster('TKE', [running(deployment('db'), ['b'])]), 'TKE_REINSTALL');
    expect(answer.nodes.map(({ outcome }) => outcome)).toEqual(['COMPLETED', 'REFUSED', 'BLOCKED']);
    expect(answer.blockers).toMatchObject([{ code: 'LAST_REPLICA', pod: 'default/db-0', fix: null }]);
  });

  it('moves no pod in place', async () => {
    const answer = upgrade(await cluster('TKE', [strict]), 'TKE_IN_PLACE');
    expect(answer).toMatchObject({ outcome: 'COMPLETED', durationSeconds: 300, totalMoves: 0, timeline: [] });
  });
});

describe("Karpenter's drift", () => {
  function karpenter(disruption, objects: object[] = [], spec = {}) {
    const nodeClassRef = { group: 'karpenter.kwok.sh', kind: 'KWOKNodeClass', name: 'x' };
    const pool = {
      apiVersion: 'karpenter.sh/v1',
      kind: 'NodePool',
      metadata: { name: 'general' },
      spec: { template: { spec: { nodeClassRef, ...spec } }, disruption },
    };
    const capacity = { cpu: '4', memory: '16Gi', pods: '110' };
    const settings = { instanceTypes: [{ name: 'four', capacity, allocatable: capacity, hourlyPrice: 1 }] };
    const nodes = [...'abc'].map((name) => node(name, { labels: { 'karpenter.sh/nodepool': 'general' } }));
    const web = running(deployment('web', { cpu: '3' }), [...'abc']);
    return Lab.of([nodes, pool, web, objects as never], { settings });
  }

  it.each([
    ['10%', ['a', 'b', 'c']],
    ['2', ['a,b', 'c']],
  ])('goes at the pace of a budget of %s', async (nodes, waves) => {
    const answer = upgrade(await karpenter({ budgets: [{ nodes }] }), 'KARPENTER_DRIFT');
    expect(order(answer)).toEqual(waves);
    expect(answer).toMatchObject({ outcome: 'COMPLETED', recovered: true, totalMoves: 3, command: '' });
    expect(answer.nodesAdded.map(({ hourlyPrice }) => hourlyPrice)).toEqual([1, 1, 1]);
  });

  it('waits until a window has closed', async () => {
    const lab = await karpenter({ budgets: [{ nodes: '0', schedule: '0 0 * * *', duration: '8h' }] });
    expect(upgrade(lab, 'KARPENTER_DRIFT').waves[0]?.startedAtSeconds).toBe(8 * 3600);
  });

  it('never starts on a node that a budget holds, unless the pool has a grace period', async () => {
    const held = upgrade(await karpenter({}, [strict]), 'KARPENTER_DRIFT');
    expect(held).toMatchObject({ outcome: 'BLOCKED', waves: [], firstBlocker: { budget: 'default/web', fix: {} } });
    const forced = upgrade(await karpenter({}, [strict], { terminationGracePeriod: '1h' }), 'KARPENTER_DRIFT');
    expect(forced).toMatchObject({ outcome: 'COMPLETED', recovered: true });
    expect(forced.forcedPods[0]).toMatchObject({ pod: 'default/web-0', atSeconds: 3570 });
  });
});

describe('the commands', () => {
  it.each([
    [
      'EKS',
      'EKS',
      'arn:aws:eks:eu-west-1:1:cluster/prod',
      'update-nodegroup-version --region=eu-west-1 --cluster-name=prod --nodegroup-name=web ||',
    ],
    [
      'GKE',
      'GKE_SURGE',
      'gke_acme_us-east1_prod',
      'clusters upgrade prod --node-pool=web --project=acme --location=us-east1 ||',
    ],
    ['AKS', 'AKS', undefined, 'az aks nodepool upgrade --resource-group=rg --cluster-name=prod --name=web --'],
  ])("are %s's own", async (cloud, strategy, context, call) => {
    const { command, waves, noCommandReason } = upgrade(await cluster(cloud), strategy, { context });
    expect(command).toContain(call);
    expect(command).not.toContain('kubectl');
    expect([noCommandReason, ...waves.flatMap(({ commands }) => commands)]).toEqual([null]);
  });

  it.each([
    ['EKS', 'EKS', {}, {}, /name and region/],
    ['AKS', 'AKS', { selector: undefined, nodes: ['a'] }, {}, /whole pools, and the plan leaves out 2 nodes/],
    ['AKS', 'AKS', {}, { 'kubernetes.azure.com/cluster': 'MC_my_rg_prod_eastus' }, /resource group/],
    ['TKE', 'GKE_SURGE', {}, {}, /only nodes with the label/],
    ['TKE', 'TKE_REINSTALL', {}, {}, /no snapshot shows/],
  ])('are left out on %s under %s with %j %j', async (cloud, strategy, request, labels, reason) => {
    const answer = upgrade(await cluster(cloud, [], labels), strategy, request);
    expect(answer).toMatchObject({ command: '', noCommandReason: expect.stringMatching(reason) });
  });
});

it.each([
  ['EKS', { cloud: { maxSurge: 3 } }, /EKS has no such setting/],
  ['EKS', { cloud: { maxUnavailable: 101 } }, /takes 1 to 100/],
  ['AKS', { maxSurge: 3 }, /give it under "cloud"/],
  ['AKS', { cloud: { maxSurge: 0 } }, /cannot both be 0/],
  ['GKE_SURGE', { cloud: { whenBlocked: 'STOP' } }, /knows only FORCE/],
  ['IN_PLACE', { cloud: { soakSeconds: 60 } }, /no such setting/],
  ['KARPENTER_DRIFT', {}, /a is in no NodePool/],
])('%s refuses %j', async (strategy, request, message) => {
  const lab = await cluster('EKS');
  expect(() => upgrade(lab, strategy, request)).toThrow(message);
});
