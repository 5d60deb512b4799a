import { gzipSync } from 'node:zlib';
import { describe, expect, test } from '@jest/globals';
import { dump } from 'js-yaml';
import { parseKinds, readDump } from '../../src/ingest/index.js';
import { asJson, asYaml, deployment, list, node, pod, refusalOf, SECRET, upload } from './support.js';

const objects = [node('a'), pod('web'), pod('api')];
const json = asJson(list(...objects));
const yaml = asYaml(list(...objects));
const untyped = (items: object[]) => items.map((item) => ({ ...item, apiVersion: undefined, kind: undefined }));
const nodeList = { kind: 'NodeList', apiVersion: 'v1', items: untyped(objects.slice(0, 1)) };
const podList = { kind: 'PodList', apiVersion: 'v1', items: untyped(objects.slice(1)) };
const kindLast = ({ kind, ...rest }: { kind: string }) => ({ ...rest, kind });
const logs =
  '==== START logs for container app of pod shop/web ====\n{"a": [\nkind: Pod==== END logs for container app of pod shop/web ====\n';
const remarks = 'Warning: v1 Endpoints is deprecated\nE0102 10:00:00.1 1 memcache.go:287] no list\n';

describe('a dump', () => {
  test.each<[string, string | Uint8Array]>([
    ['JSON', json],
    ['JSON on one line', JSON.stringify(list(...objects))],
    ['YAML', yaml],
    ['YAML with indented lists and comments', dump(list(...objects)).replace('items:\n', 'items: # all\n\n# nodes\n')],
    ['YAML in flow style', `---\n${dump(list(...objects), { flowLevel: 0 })}`],
    ['YAML documents', objects.map(asYaml).join('---\n')],
    ['YAML lists with nothing between them', objects.map((object) => asYaml(list(object))).join('')],
    ['JSON and YAML in one', asJson(objects[0]) + asYaml(list(objects[1])) + asJson(list(objects[2]))],
    ['JSON Lines', objects.map((object) => JSON.stringify(object)).join('\n')],
    ['a bare JSON array', asJson(objects)],
    ['a bare YAML list', asYaml(objects)],
    ['lists inside an array', asJson([nodeList, podList])],
    ['typed lists', asJson(nodeList) + asJson(podList)],
    ['typed lists with the kind last', asYaml(kindLast(nodeList)) + asJson(kindLast(podList))],
    ['lists with no kind anywhere', asJson({ items: untyped(objects) })],
    ['kubectl cluster-info dump', asJson(nodeList) + logs + asJson(podList) + logs],
    ['kubectl cluster-info dump -o yaml', asYaml(kindLast(nodeList)) + logs + asYaml(kindLast(podList)) + logs],
    ['JSON under warnings', remarks + json],
    ['YAML between warnings', remarks + yaml + remarks],
    ['everything twice', json.replaceAll('"metadata": {', '$& "resourceVersion": "1",').repeat(2)],
    ['other kinds among them', asJson(list(...objects, { ...pod('other'), apiVersion: 'example.com/v1' }))],
    [
      'files with a BOM and CRLF, joined',
      objects.map((object) => `\uFEFF${asYaml(list(object))}`.replaceAll('\n', '\r\n')).join(''),
    ],
    ['UTF-16', Buffer.from(`\uFEFF${json}`.replaceAll('\n', '\r\n'), 'utf16le')],
    ['big-endian UTF-16', Buffer.from(`\uFEFF${yaml}`, 'utf16le').swap16()],
    ['gzip in two members', Buffer.concat([gzipSync(asJson(nodeList)), gzipSync(asJson(podList))])],
  ])('reads alike as %s', async (_, content) => {
    for (const pieceSize of [Infinity, 3]) {
      const { objects: read, counts, warnings } = await upload(content, {}, pieceSize);
      expect({ read, counts, warnings }).toEqual({ read: objects, counts: { Node: 1, Pod: 2 }, warnings: [] });
    }
  });

  test('follows YAML anchors from one item to another', async () => {
    const first = pod('web');
    const shared = [node('a'), first, { ...pod('api'), spec: first.spec }];
    const text = dump(list(...shared));
    expect(text).toContain('spec: *');
    expect((await upload(text)).objects).toEqual(shared);
  });

  test('tells an empty kind from one that was not listed', async () => {
    const empty = [
      asJson({ kind: 'JobList', apiVersion: 'batch/v1', items: null }),
      asYaml({ apiVersion: 'v1', items: [], kind: 'ServiceList' }),
      asJson({ kind: 'StatefulSetList', apiVersion: 'apps.kruise.io/v1beta1', items: [] }),
    ];
    const { counts } = await upload(json + empty.join(''), { kinds: parseKinds('pdb, limitranges', 'kinds') });
    expect(counts).toEqual({ Node: 1, Pod: 2, Job: 0, Service: 0, PodDisruptionBudget: 0, LimitRange: 0 });
  });

  test("has the newest kubelet's version, unless one is given", async () => {
    const text = asJson(list(node('a', 'v1.9.12'), node('b', 'v1.31.10-eks-1'), node('c', 'v1.31.9')));
    expect((await upload(text)).kubernetesVersion).toBe('v1.31.10-eks-1');
    expect((await upload(text, { kubernetesVersion: 'v1.32.0' })).kubernetesVersion).toBe('v1.32.0');
  });

  test('is made regular for the engine', async () => {
    const budget = (apiVersion: string, name: string) => ({
      apiVersion,
      kind: 'PodDisruptionBudget',
      metadata: { name, creationTimestamp: null },
      spec: { selector: {}, minAvailable: 1 },
    });
    const sized = { ...node('a'), status: { allocatable: { cpu: 4, memory: null } } };
    const { objects: read } = await upload(
      asJson(list(sized, budget('policy/v1beta1', 'old'), budget('policy/v1', 'new'))),
    );
    const regular = (name: string, spec: object) => ({
      ...budget('policy/v1', name),
      metadata: { name, namespace: 'default' },
      spec,
    });
    expect(read).toEqual([
      { ...sized, status: { allocatable: { cpu: '4' } } },
      regular('old', { minAvailable: 1 }),
      regular('new', { selector: {}, minAvailable: 1 }),
    ]);
  });

  test('may have values and fields from a later Kubernetes', async () => {
    const tolerations = [{ key: 'sla', operator: 'Gt', value: '900' }];
    const novelty = { group: 'gang', sizes: [1, 2] };
    const later = pod('web', {
      tolerations,
      novelty: { ...novelty, exec: { command: [SECRET] } },
      setupArgs: [SECRET],
      volumes: [{ name: 'data', vault: { readOnly: true, role: SECRET } }],
    });
    const { objects: read } = await upload(asJson(list(node('a'), later)));
    const volumes = [{ name: 'data', vault: { readOnly: true } }];
    expect(read[1]).toEqual(pod('web', { tolerations, novelty: { ...novelty, exec: {} }, volumes }));
  });

  const newer = { ...pod('web'), metadata: { ...pod('web').metadata, resourceVersion: '2' } };
  test.each([
    ['PODS_ON_UNKNOWN_NODES', asJson(pod('lost', { nodeName: 'gone' })), 'gone'],
    ['DUPLICATE_OBJECTS', asJson(newer), 'Pod/shop/web'],
    ['KUBECTL_ERROR', 'Error from server (Forbidden): jobs.batch is forbidden\n', 'line 58'],
  ])('is accepted with the warning %s', async (code, added, words) => {
    expect((await upload(json + added)).warnings).toMatchObject([{ code, message: expect.stringContaining(words) }]);
  });
});

describe('a dump is refused', () => {
  const packed = gzipSync(json);
  test.each<[string, string, string | Uint8Array]>([
    ['EMPTY_DUMP', 'empty', ''],
    ['NO_NODES', 'no nodes', asJson(list(pod('web'), deployment()))],
    ['NO_NODES', 'looks like a manifest', 'apiVersion: v1\nkind: Service\nmetadata: {name: web}\nspec: {}\n'],
    ['NO_NODES', 'line 1: kubectl reported an error', 'error: You must be logged in to the server\n'],
    ['TABLE_OUTPUT', '-o json', 'NAMESPACE   NAME   READY   STATUS\nshop        web    1/1     Running\n'],
    ['TABLE_OUTPUT', 'kubectl describe', 'Name:         a\nRoles:        <none>\n'],
    ['TRUNCATED', 'line 15', json.slice(0, 340)],
    ['TRUNCATED', 'cut off', yaml.slice(0, yaml.lastIndexOf('nodeName'))],
    ['TRUNCATED', 'gzip', packed.subarray(0, -20)],
    ['INVALID_GZIP', 'corrupt', Buffer.concat([packed.subarray(0, -8), Buffer.alloc(8)])],
    ['INVALID_GZIP', 'not gzipped follows', Buffer.concat([packed, Buffer.from(json)])],
    ['INVALID_JSON', 'line 8', json.replace('"a"', 'a')],
    ['INVALID_JSON', 'line 8', json.replace('"a"', '"a')],
    ['INVALID_YAML', 'line 7', yaml.replace('name: a', 'name: "a')],
    ['INVALID_OBJECT', 'dump[Node/a].status.allocatable.memory: "8GB"', json.replace('8Gi', '8GB')],
    [
      'INVALID_OBJECT',
      'dump[Pod/shop/b].spec.containers: Expected a list',
      json + asJson(pod('b', { containers: {} })),
    ],
    ['UNKNOWN_KIND', 'Did you mean Pod?', json.replace('"Pod"', '"pod"')],
    ['INVALID_OBJECT', 'object 2 of the dump, Pod.metadata.name', json.replace('"web"', 'null')],
    ['INVALID_OBJECT', 'no name or label can have', json.replace('"web"', '"w\\u0000b"')],
    ['MISSING_KIND', '"shop/web"', asJson({ items: [{ metadata: pod('web').metadata }] })],
    ['NOT_KUBERNETES', 'line 1', '<html>Bad gateway</html>'],
    ['NOT_KUBERNETES', 'line 1', '{"total": 3}'],
    ['UNSUPPORTED_FORMAT', 'zip', 'PK\x03\x04...'],
    ['UNSUPPORTED_FORMAT', 'no byte order mark', Buffer.from(json, 'utf16le')],
    ['INTERNAL_SHAPE', 'v1.8', asJson({ Items: [{ name: 'a', Spec: {} }] })],
    ['NESTING_TOO_DEEP', '100', `{"items": [${'['.repeat(100_000)}`],
  ])('as %s, naming %s', async (code, words, content) => {
    expect(await refusalOf(() => upload(content))).toEqual({ code, message: expect.stringContaining(words) });
  });

  test.each([
    ['TOO_MANY_PODS', { maxPods: 1 }, json],
    ['TOO_MANY_NODES', { maxNodes: 1 }, json + asJson(node('b'))],
    ['OBJECT_TOO_LARGE', { maxObjectBytes: 100 }, json],
    ['OBJECT_TOO_LARGE', { maxObjectBytes: 100 }, yaml],
    ['DUMP_TOO_LARGE', { maxDumpBytes: json.length - 1 }, packed],
  ])('as %s, over %j', async (code, limits, content) => {
    expect(await refusalOf(() => upload(content, { limits }))).toHaveProperty('code', code);
  });

  test.each(['{"items": [{"a": "', 'items:\n- a: '])(
    'without reading on, if an object after %j has no end',
    async (start) => {
      let [pieces, isClosed] = [0, false];
      async function* endless() {
        try {
          yield await Promise.resolve(Buffer.from(start));
          for (; ; pieces++) yield Buffer.alloc(1000, 'x');
        } finally {
          isClosed = true;
        }
      }
      const { code } = await refusalOf(() => readDump(endless(), { limits: { maxObjectBytes: 100_000 } }));
      expect({ code, isClosed, isBounded: pieces < 300 }).toEqual({
        code: 'OBJECT_TOO_LARGE',
        isClosed: true,
        isBounded: true,
      });
    },
  );

  test("with the source's own error, if that fails", async () => {
    async function* failing() {
      yield gzipSync(json, { level: 0 }).subarray(0, 600);
      await Promise.reject(new Error('The client hung up'));
    }
    await expect(readDump(failing())).rejects.toThrow('The client hung up');
  });
});

test('a list of kinds with a slip in it is refused', async () => {
  const { message } = await refusalOf(() => parseKinds('nodes,deploymnets', 'kinds'));
  expect(message).toBe('kinds: "deploymnets" is not a kind that a snapshot keeps. Did you mean deployments?');
});
