import { createServer, type Server } from 'node:http';
import { gzipSync } from 'node:zlib';
import { describe, expect, test } from '@jest/globals';
import { asYaml, node, upload } from '../ingest/support.js';
import { listen } from './proxy-server.js';
import { stowage, useFolder } from './support.js';

const file = useFolder();

async function snapshotOf(api: Server) {
  const cluster = { server: `http://127.0.0.1:${await listen(api)}`, 'insecure-skip-tls-verify': true };
  const contexts = [{ name: 'lab', context: { cluster: 'lab', user: 'lab' } }];
  const config = asYaml({ 'current-context': 'lab', clusters: [{ name: 'lab', cluster }], contexts });
  return stowage(`snapshot --kubeconfig ${file('config', config)} --to -`).finally(() => api.close());
}

// What a real API server does only under load, or after minutes.
test('snapshot waits out a 429, goes on after an expired page, and takes a group that is not served as empty', async () => {
  const page = (name: string, next?: string) => ({
    kind: 'NodeList',
    apiVersion: 'v1',
    metadata: { continue: next },
    items: [node(name)],
  });
  const script: [number, object][] = [
    [429, {}],
    [200, page('a', 'second')],
    [410, { kind: 'Status', metadata: { continue: 'fresh' } }],
    [200, page('b')],
  ];
  const tokens: (string | null)[] = [];
  const api = createServer(({ url = '' }, response) => {
    const { pathname, searchParams } = new URL(url, 'http://api');
    if (pathname === '/api/v1/nodes') tokens.push(searchParams.get('continue'));
    const [status, body] = (pathname === '/api/v1/nodes' && script.shift()) || [
      pathname === '/apis' ? 200 : 404,
      { groups: [] },
    ];
    response.writeHead(status, { 'retry-after': '0', 'content-encoding': 'gzip' }).end(gzipSync(JSON.stringify(body)));
  });

  const { stdout, stderr } = await snapshotOf(api);

  const { counts } = await upload(stdout);
  expect(tokens).toEqual(['', '', 'second', 'fresh']);
  expect([counts.Node, counts.ResourceClaim, counts.Pod]).toEqual([2, 0, undefined]);
  expect(stderr).toContain('warning: The cluster does not serve pods.');
});

const scaledObject = { metadata: { name: 'web', namespace: 'shop' }, spec: { scaleTargetRef: { name: 'web' } } };

test.each([
  ['in a version that its group does not prefer is read', 200, 1, ''],
  ['that its group does not serve has no objects', 404, 0, ''],
  ['that is forbidden stays unknown', 403, undefined, 'This account may not list scaledobjects'],
  ['whose webhook is down stays unknown', 500, undefined, 'The cluster fails to list scaledobjects'],
])('a custom resource %s', async (_, status, count, warning) => {
  const versions = [{ groupVersion: 'keda.sh/v2' }, { groupVersion: 'keda.sh/v1' }];
  const scaledObjects = { apiVersion: 'keda.sh/v1', kind: 'ScaledObjectList', items: [scaledObject] };
  const replies: Record<string, [number, object]> = {
    '/apis': [200, { groups: [{ name: 'keda.sh', preferredVersion: versions[0], versions }] }],
    '/api/v1/nodes': [200, { apiVersion: 'v1', kind: 'NodeList', items: [node('a')] }],
    '/apis/keda.sh/v1/scaledobjects': [status, scaledObjects],
  };
  const api = createServer(({ url = '' }, response) => {
    const [code, body] = replies[url.replace(/\?.*/, '')] ?? [404, {}];
    response.writeHead(code).end(JSON.stringify(body));
  });

  const { stdout, stderr } = await snapshotOf(api);

  expect((await upload(stdout)).counts['ScaledObject.keda.sh']).toBe(count);
  expect(/warning: (.*scaledobjects)/.exec(stderr)?.[1] ?? '').toBe(warning);
});

describe("cluster-autoscaler's ConfigMaps", () => {
  const NAMES = ['cluster-autoscaler-status', 'cluster-autoscaler-priority-expander'];
  const pathsIn = (namespace: string) => NAMES.map((name) => `/api/v1/namespaces/${namespace}/configmaps/${name}`);
  const containers = [{ name: 'main', image: 'registry.k8s.io/autoscaling/cluster-autoscaler:v1.34.1' }];
  const program = {
    metadata: { name: 'autoscaler', namespace: 'scaling' },
    spec: { selector: {}, template: { metadata: {}, spec: { containers } } },
  };
  const data = { status: 'nodeGroups:\n- {name: web, health: {minSize: 1, maxSize: 4}}', priorities: '10: [web]' };

  test.each([
    ["are got by name, also from the program's namespace", 404, 200, 2, false],
    ['that are absent are known to be so', 404, 404, 0, false],
    ['that are forbidden stay unknown', 403, 403, undefined, true],
    ['that are forbidden in one namespace are read in the other', 403, 200, 2, true],
  ])('%s', async (_, inSystem, inOwn, count, warns) => {
    const replies: Record<string, [number, object]> = {
      '/apis': [200, { groups: [{ name: 'apps', versions: [{ groupVersion: 'apps/v1' }] }] }],
      '/api/v1/nodes': [200, { apiVersion: 'v1', kind: 'NodeList', items: [node('a')] }],
      '/apis/apps/v1/deployments': [200, { apiVersion: 'apps/v1', kind: 'DeploymentList', items: [program] }],
    };
    for (const [namespace, code] of Object.entries({ 'kube-system': inSystem, scaling: inOwn })) {
      for (const path of pathsIn(namespace)) {
        const map = {
          apiVersion: 'v1',
          kind: 'ConfigMap',
          metadata: { name: path.split('/').at(-1), namespace },
          data,
        };
        replies[path] = [code, code === 200 ? map : {}];
      }
    }
    const asked: string[] = [];
    const api = createServer(({ url = '' }, response) => {
      if (url.includes('configmaps')) asked.push(url);
      const [code, body] = replies[url.replace(/\?.*/, '')] ?? [404, {}];
      response.writeHead(code).end(JSON.stringify(body));
    });

    const { stdout, stderr } = await snapshotOf(api);

    const { counts } = await upload(stdout);
    expect(asked).toEqual([...pathsIn('kube-system'), ...pathsIn('scaling')]);
    expect([counts.Node, counts['ConfigMap.cluster-autoscaler']]).toEqual([1, count]);
    expect(stdout.includes('"maxSize":4')).toBe(count === 2);
    expect(stderr.includes('warning: This account may not get the configmaps')).toBe(warns);
  });
});
