import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { gzipSync } from 'node:zlib';
import { expect, test } from '@jest/globals';
import { asYaml, node, upload } from '../ingest/support.js';
import { stowage, useFolder } from './support.js';

const file = useFolder();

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
  await once(api.listen(0, '127.0.0.1'), 'listening');
  const cluster = {
    server: `http://127.0.0.1:${(api.address() as AddressInfo).port}`,
    'insecure-skip-tls-verify': true,
  };
  const contexts = [{ name: 'lab', context: { cluster: 'lab', user: 'lab' } }];
  const kubeconfig = file(
    'config',
    asYaml({ 'current-context': 'lab', clusters: [{ name: 'lab', cluster }], contexts }),
  );

  const { stdout, stderr } = await stowage(`snapshot --kubeconfig ${kubeconfig} --to -`).finally(() => api.close());

  const { counts } = await upload(stdout);
  expect(tokens).toEqual(['', '', 'second', 'fresh']);
  expect([counts.Node, counts.ResourceClaim, counts.Pod]).toEqual([2, 0, undefined]);
  expect(stderr).toContain('warning: The cluster does not serve pods.');
});
