import { buffer } from 'node:stream/consumers';
import { gzipSync } from 'node:zlib';
import { describe, expect, test } from '@jest/globals';
import { pack } from 'tar-stream';
import { stowage, useFolder } from '../cli/support.js';
import { asJson, asYaml, list, node, pod, refusalOf, upload } from './support.js';

type Files = Record<string, string>;

const untyped = ({ apiVersion, kind, ...rest }) => rest;
const budget = { metadata: { name: 'web', namespace: 'shop' }, spec: { minAvailable: 1 } };
const typedBudget = { apiVersion: 'policy/v1', kind: 'PodDisruptionBudget', ...budget };
const BROKEN = '{"items": [{"metadata": ';

const SUPPORT_BUNDLE: Files = {
  'bundle/cluster-resources/nodes.json': asJson(list(node('a'))),
  'bundle/cluster-resources/pods/shop.json': asJson([untyped(pod('web'))]),
  'bundle/cluster-resources/pod-disruption-budgets/shop.json': asJson({ items: [budget] }),
  'bundle/cluster-resources/custom-resource-definitions.json': asJson({ items: [{ metadata: { name: 'a.b.c' } }] }),
  'bundle/cluster-resources/custom-resources/nodes.longhorn.io/shop.yaml': '- a: 1\n  a: [',
  'bundle/cluster-resources/events/shop.json': BROKEN,
  'bundle/cluster-resources/pods/logs/shop/web/app.json': BROKEN,
  'bundle/host-collectors/manifests/etcd.yaml': asYaml(pod('etcd')),
};
const MUST_GATHER: Files = {
  'must-gather/image/cluster-scoped-resources/core/nodes/a.yaml': asYaml(node('a')),
  'must-gather/image/cluster-scoped-resources/config.openshift.io/nodes/cluster.yaml': BROKEN,
  'must-gather/image/namespaces/shop/pods/web/web.yaml': asYaml(pod('web')),
  'must-gather/image/namespaces/shop/policy/poddisruptionbudgets.yaml': asYaml(list(typedBudget)),
  'must-gather/image/namespaces/shop/core/events.yaml': BROKEN,
  'must-gather/image/etcd_info/member_list.json': BROKEN,
};
const INSIGHTS: Files = {
  'config/node/a.json': asJson(untyped(node('a'))),
  'config/pod/shop/web.json': asJson(untyped(pod('web'))),
  'config/pdbs/shop/web.json': asJson(budget),
  'config/configmaps/shop/pod/pod.yaml': asYaml(pod('copy')),
  'config/alerts.json': BROKEN,
};

function tarOf(files: Files) {
  const archive = pack();
  for (const [name, content] of Object.entries(files)) archive.entry({ name }, content);
  archive.finalize();
  return buffer(archive);
}

const inFolder = useFolder();

describe.each([
  ['a support bundle', SUPPORT_BUNDLE, 'All pods are from'],
  ['a must-gather', MUST_GATHER, 'is from a must-gather'],
  ['an Insights archive', INSIGHTS, 'is from an Insights archive'],
])('%s', (name, files, caveat) => {
  test('gives its objects when packed, whatever else it holds', async () => {
    const archive = await tarOf(files);
    for (const [content, pieceSize] of [
      [archive, 100],
      [gzipSync(archive), Infinity],
    ] as const) {
      const { counts, warnings } = await upload(content, {}, pieceSize);
      expect({ counts, warnings }).toEqual({ counts: { Node: 1, Pod: 1, PodDisruptionBudget: 1 }, warnings: [] });
    }
  });

  test('says how far it can be trusted when unpacked, and so does its export', async () => {
    for (const [path, content] of Object.entries(files)) inFolder(`${name}/${path}`, content);
    const exported = inFolder(`${name}.json`);
    await stowage(['snapshot', '--from', inFolder(name), '--to', exported]);

    for (const source of [inFolder(name), exported]) {
      const { rows, warnings } = JSON.parse((await stowage(['capacity', '--from', source, '-o', 'json'])).stdout);
      expect(rows).toContainEqual(expect.objectContaining({ resource: 'pods', allocatable: 110, requested: 1 }));
      expect(warnings).toMatchObject([{ code: 'PARTIAL_SNAPSHOT', message: expect.stringContaining(caveat) }]);
    }
  });

  test('is refused, by the name of the file, where one that is needed is damaged', async () => {
    const [, pods] = Object.keys(files).filter((path) => /\/(nodes\.json|a\.\w+|shop\.json|web\.\w+)$/.test(path));
    const { code, message } = await refusalOf(async () => upload(await tarOf({ ...files, [pods]: BROKEN })));
    expect({ code, message }).toEqual({ code: 'TRUNCATED', message: expect.stringContaining(pods) });
  });
});

test('an archive that is cut off is refused, also inside a file that is not needed', async () => {
  const archive = await tarOf({
    ...SUPPORT_BUNDLE,
    'bundle/cluster-resources/events/big.json': `[${' '.repeat(9000)}]`,
  });
  expect(await refusalOf(() => upload(archive.subarray(0, -5000)))).toHaveProperty('code', 'INVALID_ARCHIVE');
  expect(await refusalOf(() => upload(gzipSync(archive).subarray(0, -10)))).toHaveProperty('code', 'TRUNCATED');
});

test('the files that an archive hides count towards the limit', async () => {
  const archive = gzipSync(await tarOf({ ...SUPPORT_BUNDLE, 'bundle/app.log': ' '.repeat(500_000) }));
  const refusal = await refusalOf(() => upload(archive, { limits: { maxDumpBytes: 100_000 } }));
  expect(refusal.code).toBe('DUMP_TOO_LARGE');
});

test('a kind that the collector failed to list is named', async () => {
  const archive = await tarOf({ ...SUPPORT_BUNDLE, 'bundle/cluster-resources/pvs-errors.json': '["forbidden"]' });
  expect((await upload(archive)).warnings).toMatchObject([{ code: 'KIND_NOT_LISTED', subject: 'PersistentVolume' }]);
});
