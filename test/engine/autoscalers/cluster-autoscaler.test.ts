import { describe, expect, test } from '@jest/globals';
import { withFix } from '../../../src/engine/contract/common.js';
import type { KubeObject } from '../../../src/engine/kubernetes/index.js';
import { withPlainKind } from '../../../src/ingest/kind-names.js';
import { readDump } from '../../../src/ingest/index.js';
import { configMap, flagged, member, status, statusOf } from '../../support/cluster-autoscaler.js';
import { Lab, manifestOf, warningCodes } from '../../support/engine.js';
import { budget, deployment, node, type Raw, running, ZONE } from '../../support/objects.js';

const UUID = '0ac1e2f3-1111-2222-3333-444455556666';

const big = (replicas: number) => deployment('big', { replicas, cpu: '3' });
const pools = ({ nodesAdded }: { nodesAdded: { pool: string }[] }) => nodesAdded.map(({ pool }) => pool);
const controller = (args: string[]) => {
  const image = 'registry.k8s.io/autoscaling/cluster-autoscaler:v1.34.1';
  const containers = [{ name: 'main', image, args, env: [{ name: 'EXPANDER', value: 'planted-env' }] }];
  return deployment('cluster-autoscaler', { namespace: 'kube-system', replicas: 0, spec: { containers } });
};

async function stored(objects: readonly object[]): Promise<KubeObject[]> {
  const kept: KubeObject[] = [];
  await readDump(new Blob([JSON.stringify({ kind: 'List', items: objects })]).stream(), {
    onObject: (object) => kept.push(object),
  });
  return kept;
}

describe('what is stored', () => {
  test('is no other ConfigMap, key, argument or environment value, and it reads the same again', async () => {
    const text = 'message: planted-error\nnodeGroups:\n- {name: web, health: {minSize: 1, maxSize: 4}}';
    const kept = await stored([
      node('a'),
      configMap('other', { status: 'planted-status', priorities: '10: [planted-pattern]' }),
      configMap('cluster-autoscaler-status', { status: text, token: 'planted-key' }),
      controller(['--expander', 'priority', '--cloud-config=planted-path', '--token', 'planted-token']),
    ]);

    const json = JSON.stringify(kept);
    expect(json).not.toMatch(/planted|"other"/);
    expect(json).toContain('"autoscalerFlags":["--expander=priority"]');
    expect(kept[1]).toMatchObject({ nodeGroups: [{ name: 'web', minSize: 1, maxSize: 4 }] });
    expect((await stored(kept.map(withPlainKind)))[1]).toEqual(kept[1]);
  });
});

describe('node groups', () => {
  const prose = `Cluster-autoscaler status at 2026-01-01 00:00:00 +0000 UTC:\r
NodeGroups:\r
  Name:        web\r
  Health:      Healthy (ready=1 unready=0 registered=1 cloudProviderTarget=1 (minSize=1, maxSize=3))\r
  ScaleUp:     NoActivity (ready=1 cloudProviderTarget=1)\r\n`;
  const gke = 'https://www.googleapis.com/compute/v1/projects/p/zones/z/instanceGroups/gke-prod-web-1a2b3c4d-grp';
  const eksNode = node('a', { labels: { 'eks.amazonaws.com/nodegroup': 'web' }, spec: { providerID: 'aws:///z/i-1' } });

  test.each<[string, Raw[]]>([
    ['the status as text', [member('web-1'), statusOf(prose)]],
    ['a flag, which wins', [member('web-1'), status(['web', 1, 9]), ...running(controller(['--nodes=1:3:web']), [])]],
    ['a name that mentions the pool', [member('web-1'), statusOf(prose.replace('web', 'web.prod.example.com'))]],
    ['EKS', [eksNode, status([`eks-web-${UUID}`, 1, 3])]],
    ['AKS', [node('a', { labels: { 'kubernetes.azure.com/agentpool': 'web' } }), status(['aks-web-123-vmss', 1, 3])]],
    [
      'GKE',
      [node('gke-prod-web-1a2b3c4d-x7k2', { labels: { 'cloud.google.com/gke-nodepool': 'web' } }), status([gke, 1, 3])],
    ],
  ])('come from %s', async (_, objects) => {
    const fit = (await Lab.of(objects)).fit(big(5));

    expect(pools(fit)).toEqual(['web', 'web']);
    expect(fit.autoscalerMessage).toBe("pod didn't trigger scale-up: 1 max node group size reached");
  });

  test("grow from zero by Cluster API's annotations", async () => {
    const annotations = {
      'cluster.x-k8s.io/cluster-api-autoscaler-node-group-min-size': '0',
      'cluster.x-k8s.io/cluster-api-autoscaler-node-group-max-size': '2',
      'capacity.cluster-autoscaler.kubernetes.io/cpu': '8',
      'capacity.cluster-autoscaler.kubernetes.io/memory': '32G',
    };
    const metadata = { name: 'md-0', namespace: 'default', annotations };
    const machines = { apiVersion: 'cluster.x-k8s.io/v1beta1', kind: 'MachineDeployment', metadata } as Raw;

    const fit = (await Lab.of([node('a', { cpu: '1' }), machines, status()])).fit(big(5));

    expect({ placed: fit.placed, pools: pools(fit) }).toEqual({ placed: 4, pools: ['md-0', 'md-0'] });
  });

  test('that are alike share a scale-up, the smallest first', async () => {
    const nodes = [member('a-1', { zone: 'a' }), member('a-2', { zone: 'a' }), member('b-1', { zone: 'b' })];
    const lab = await Lab.of([nodes, status(['a', 0, 9], ['b', 0, 9])], flagged('--balance-similar-node-groups'));

    expect(pools(lab.fit(big(8))).sort()).toEqual(['a', 'a', 'b', 'b', 'b']);
  });

  test('that tie say so', async () => {
    const lab = await Lab.of([member('a-1'), member('b-1'), status(['a', 0, 9], ['b', 0, 9])]);

    expect(lab.fit(big(3)).nodesAdded).toMatchObject([{ uncertainty: 'The expander draws lots among a and b.' }]);
  });
});

test.each<[string, string, Raw[], string[]]>([
  ['--max-nodes-total', 'AUTOSCALER_FLAG_NOT_UNDERSTOOD', [], ['--max-nodes-total=many']],
  ['least-wast', 'AUTOSCALER_FLAG_NOT_UNDERSTOOD', [], ['--expander=least-wast']],
  ['--nodes=5:1:web', 'AUTOSCALER_FLAG_NOT_UNDERSTOOD', [], ['--nodes=5:1:web']],
  ['--expandr', 'AUTOSCALER_FLAG_NOT_UNDERSTOOD', [], ['--expandr=random', '--v=4']],
  [
    'web(',
    'EXPANDER_PRIORITIES_UNKNOWN',
    [configMap('cluster-autoscaler-priority-expander', { priorities: '10: [web(]' })],
    ['--expander=priority'],
  ],
])('a warning names %s', async (name, code, objects, flags) => {
  const fit = (await Lab.of([member('web-1'), status(['web', 0, 9]), objects], flagged(...flags))).fit(big(1));

  expect(fit.warnings.filter((warning) => warning.code === code)).toMatchObject([
    { message: expect.stringContaining(name) },
  ]);
});

test.each([
  [1, false],
  [3, true],
])('--enforce-node-group-min-size, with one node and a minimum of %i, is warned of: %s', async (min, isWarned) => {
  const lab = await Lab.of([member('web-1'), status(['web', min, 9])], flagged('--enforce-node-group-min-size'));

  expect(warningCodes(lab.fit(big(1))).filter((code) => /GROUP|FLAG/.test(code))).toEqual(
    isWarned ? ['NODE_GROUP_BELOW_MINIMUM'] : [],
  );
});

test('a status that cannot be read loses nothing else', async () => {
  const fit = (await Lab.of([member('web-1'), statusOf('nodeGroups: [')])).fit(big(1));

  expect(fit.placed).toBe(1);
  expect(warningCodes(fit)).toContain('NODE_GROUP_NOT_UNDERSTOOD');
});

test.each([
  [2, [], 'Raise the maximum of web from 2 to 4.'],
  [9, ['--max-nodes-total=2'], 'Run cluster-autoscaler with --max-nodes-total=4.'],
  [9, ['--cores-total=0:8'], 'Run cluster-autoscaler with --cores-total=0:16.'],
])('with a maximum of %d and %j, the fix is: %s', async (max, flags, description) => {
  const lab = await Lab.of([member('web-1'), status(['web', 0, max])], flagged(...flags));
  const request = { manifest: manifestOf(big(4)) };

  const fix = lab.fit(big(4)).hints.find(({ code }) => code === 'AUTOSCALER_ADDS_NO_NODE')?.fix;

  expect(fix?.description).toBe(description);
  expect(fix && lab.ask('fit', withFix(request, fix)).verdict).toBe('FITS_AFTER_SCALE_UP');
});

test('a group with no limit stops at the cap', async () => {
  const settings = { autoscaler: { kind: 'CLUSTER_AUTOSCALER' }, nodePools: [{ name: 'web', minNodes: 0 }] };

  const fit = (await Lab.of([member('web-1')], { settings })).fit(big(3000));

  expect(fit.nodesAdded).toHaveLength(1000);
  expect(warningCodes(fit)).toContain('AUTOSCALER_CAP_REACHED');
});

describe('--gpu-total', () => {
  const GPU = 'nvidia.com/gpu';
  const labels = { 'cloud.google.com/gke-nodepool': 'gpus', 'cloud.google.com/gke-accelerator': 'nvidia-l4' };
  const resources = { cpu: '4', memory: '16Gi', pods: '110', [GPU]: '2' };
  const machine = { ...node('a', { labels }), status: { allocatable: resources, capacity: resources } };
  const containers = [{ name: 'main', image: 'app:1', resources: { limits: { [GPU]: '2' } } }];
  const training = deployment('training', { replicas: 4, spec: { containers } });
  const labWith = (bounds: string) => Lab.of([machine, status(['gpus', 0, 9])], flagged(`--gpu-total=${bounds}`));

  test('stops a scale-up, and the fix raises it', async () => {
    const fit = (await labWith('nvidia-l4:0:5')).fit(training);

    expect(pools(fit)).toEqual(['gpus']);
    expect(fit.autoscalerMessage).toBe("pod didn't trigger scale-up: 1 max cluster nvidia-l4 limit reached");
    expect(fit.hints[0]?.fix?.description).toContain('--gpu-total=nvidia-l4:0:8');
  });

  test.each(['nvidia-t4:0:2', 'nvidia-l4:0:0', 'nvidia-l4:2'])('%s is no bound on these nodes', async (bounds) => {
    const fit = (await labWith(bounds)).fit(training);

    expect(fit.nodesAdded).toHaveLength(3);
    expect(warningCodes(fit).includes('AUTOSCALER_FLAG_NOT_UNDERSTOOD')).toBe(bounds === 'nvidia-l4:2');
  });

  test('keeps its minimum', async () => {
    const [kept] = (await labWith('nvidia-l4:1:8')).ask('scaleDown', {}).nodes;

    expect(kept?.reason).toBe('MinimalResourceLimitExceeded');
    expect(kept?.fix?.description).toContain('--gpu-total=nvidia-l4:0:8');
  });
});

describe('other questions', () => {
  const full = () =>
    Lab.of([
      [member('a-1', { zone: 'a' }), member('b-1', { zone: 'b' }), status(['a', 0, 3], ['b', 0, 3])],
      running(big(2), ['a-1', 'b-1']),
      budget('big', { maxUnavailable: 1 }),
    ]);

  test('a lost zone is made up for in another', async () => {
    expect((await full()).ask('resilience', { by: ZONE }).domains).toMatchObject([
      { value: 'a', recovered: true, nodesAdded: [{ zone: 'b' }] },
      { value: 'b', recovered: true, nodesAdded: [{ zone: 'a' }] },
    ]);
  });

  test('headroom reaches to the maximum of each group', async () => {
    const answer = (await full()).ask('headroom', { workload: { name: 'big' } });

    expect(answer.workloads).toMatchObject([{ additionalReplicas: 4 }]);
  });

  test('an upgrade gets a node for the evicted pod', async () => {
    const answer = (await full()).ask('upgrade', { selector: ZONE, nodeAwaySeconds: 600 });

    expect(answer.outcome).toBe('COMPLETED');
    expect(answer.nodesAdded).toHaveLength(1);
  });
});
