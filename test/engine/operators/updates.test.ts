import { describe, expect, it } from '@jest/globals';
import { withFix } from '../../../src/engine/contract/common.js';
import { clusterSettings } from '../../../src/engine/contract/settings.js';
import { stripManifest } from '../../../src/ingest/index.js';
import { Lab, manifestOf, warningCodes } from '../../support/engine.js';
import { deployment, node, pod, type Raw, running, statefulSet } from '../../support/objects.js';
import { cache, kafka, knative, leaky, prometheus, ray, rollout, workloadKinds } from './resources.js';
import { nodes, ownedBy, podOf, postgres, requests, resource } from './support.js';

describe('an update to a Rollout of 4 pods', () => {
  function labWithRoomFor(pods: number) {
    const live = running(deployment('web', { replicas: 4, cpu: '1' }), ['a', 'a', 'a', 'a']).flatMap((it) => {
      if (it.kind === 'Deployment') return [];
      return it.kind === 'ReplicaSet' ? { ...it, metadata: { ...it.metadata, ...ownedBy(rollout({})) } } : it;
    });
    return Lab.of([node('a', { cpu: String(pods) }), live]);
  }
  const verdictWithRoomFor = async (pods: number, strategy: object, image?: string) =>
    (await labWithRoomFor(pods)).fit(rollout({ strategy }, image)).verdict;
  const steps = [{ setWeight: 50 }, { pause: {} }];

  it.each<[string, object, number]>([
    ['a plain canary', { canary: { steps, maxUnavailable: 0 } }, 5],
    ['blue-green', { blueGreen: { activeService: 'web' } }, 8],
    ['a routed canary', { canary: { steps, trafficRouting: { istio: {} } } }, 8],
    ['one whose stable version shrinks', { canary: { steps, trafficRouting: {}, dynamicStableScale: true } }, 6],
    ['one with a larger canary', { canary: { steps: [{ setCanaryScale: { replicas: 5 } }], trafficRouting: {} } }, 9],
  ])('as %s needs room for its peak', async (_, strategy, peak) => {
    expect([await verdictWithRoomFor(peak - 1, strategy), await verdictWithRoomFor(peak, strategy)]).toEqual([
      'DOES_NOT_FIT',
      'FITS',
    ]);
  });

  it('is not passed over where the manifest changes only the Deployment that it refers to', async () => {
    const lab = await labWithRoomFor(4);
    const verdicts = ['app:1', 'app:2'].map(
      (image) => lab.fit(deployment('web', { replicas: 0, cpu: '1', image })).verdict,
    );
    expect(verdicts).toEqual(['FITS', 'UNKNOWN']);
  });

  it('needs none where its template is the live one', async () => {
    expect(await verdictWithRoomFor(4, { blueGreen: {} }, 'app:1')).toBe('FITS');
  });
});

describe('an update to what already runs', () => {
  const pg = postgres({});
  const instances = [1, 4, 5].map((n) => podOf(pg, `pg-${n}`, 'postgres', '1', { on: 'a' }));

  it('replaces numbered pods one at a time, in the room that they leave', async () => {
    const lab = await Lab.of([nodes(1), instances]);
    const answer = lab.fit(postgres({ instances: 3, resources: requests('1300m') }));
    expect([answer.verdict, answer.operation, answer.placed, answer.rollout?.minReady]).toEqual([
      'FITS',
      'UPDATE',
      3,
      2,
    ]);
    expect(lab.fit(postgres({ instances: 3, resources: requests('1400m') })).verdict).toBe('DOES_NOT_FIT');
    expect(lab.fit(postgres({ instances: 4, resources: requests('1') })).placed).toBe(4);
  });

  it("takes over the operator's StatefulSet, and the size of its sidecar", async () => {
    const containers = [
      { name: 'prometheus', image: 'p:1', resources: requests('1') },
      { name: 'config-reloader', image: 'r:1', resources: requests('500m') },
    ];
    const lab = await Lab.of([
      nodes(1),
      running(statefulSet('prometheus-k8s', { replicas: 2, spec: { containers } }), ['a', 'a']),
    ]);
    const verdicts = ['1500m', '1501m'].map(
      (cpu) => lab.fit(prometheus({ replicas: 2, resources: requests(cpu) })).verdict,
    );
    expect(verdicts).toEqual(['FITS', 'DOES_NOT_FIT']);
  });

  it('starts a Knative revision beside the one that serves', async () => {
    const labels = { 'serving.knative.dev/service': 'hello' };
    const lab = await Lab.of([
      nodes(1),
      running(deployment('hello-00007-deployment', { replicas: 2, cpu: '1', labels }), ['a', 'a']),
    ]);
    const answers = ['975m', '976m'].map((cpu) => lab.fit(knative(cpu)));
    expect(answers.map(({ name, verdict }) => [name, verdict])).toEqual([
      ['hello-00007-deployment', 'FITS'],
      ['hello-00007-deployment', 'DOES_NOT_FIT'],
    ]);
  });

  it("tells a RayCluster's workers from its head", async () => {
    const cluster = resource('ray.io/v1', 'RayCluster', 'r', ray('1250m'));
    const labels = { 'ray.io/node-type': 'worker', 'ray.io/group': 'cpu' };
    const workers = ['w1', 'w2'].map((name) => podOf(cluster, name, 'ray', '1', { on: 'a', labels }));
    const { verdict, workloads } = (
      await Lab.of([nodes(1), podOf(cluster, 'head', 'ray', '1', { on: 'a' }), workers])
    ).fit(cluster);
    expect([verdict, workloads.map(({ operation, placed }) => [operation, placed])]).toEqual([
      'FITS',
      [
        ['UPDATE', 1],
        ['UPDATE', 2],
      ],
    ]);
  });

  it('finds the Deployment that a described kind owns', async () => {
    const live = running(deployment('c-server', { replicas: 2, ...leaky('cache', '1500m') }), ['a', 'a']).map((it) =>
      it.kind === 'Deployment' ? { ...it, metadata: { ...it.metadata, ...ownedBy(cache) } } : it,
    );
    const answer = (await Lab.of([nodes(1), live], { settings: { workloadKinds } })).fit(cache);
    expect([answer.verdict, answer.name, answer.operation]).toEqual(['FITS', 'c-server', 'UPDATE']);
  });
});

describe('a fix', () => {
  it('edits the field that the resource has, and works', async () => {
    const lab = await Lab.of([nodes(1)]);
    const request = { manifest: manifestOf(postgres({ instances: 1, resources: requests('6') })) };
    const fixes = lab.ask('fit', request).workloads.flatMap(({ hints }) => hints.flatMap(({ fix }) => fix ?? []));
    expect(fixes[0]?.request).toMatchObject({
      patches: [{ workload: { kind: 'Cluster' }, path: '/spec/resources/requests/cpu' }],
    });
    for (const fix of fixes) expect(lab.ask('fit', withFix(request, fix)).verdict).toBe('FITS');
  });

  it("leaves an operator's sidecar as it is", async () => {
    const { hints } = (await Lab.of([nodes(1)])).fit(prometheus({ replicas: 2, resources: requests('3') }));
    expect(hints.at(-1)?.fix?.request).toMatchObject({
      patches: [{ path: '/spec/resources/requests/cpu', value: '1990m' }],
    });
  });

  it("never relaxes a rule that is the operator's", async () => {
    const { verdict, hints } = (await Lab.of([nodes(2)])).fit(
      postgres({ instances: 3, affinity: { podAntiAffinityType: 'required' } }),
    );
    expect([verdict, hints.filter(({ fix }) => fix?.request['patches'])]).toEqual(['DOES_NOT_FIT', []]);
  });
});

describe('beside a pod that fits', () => {
  it.each<[Raw, string, string[]]>([
    [resource('monitoring.coreos.com/v1', 'ServiceMonitor', 'x', { endpoints: [{ port: 'web' }] }), 'FITS', []],
    [resource('kafka.strimzi.io/v1beta2', 'KafkaTopic', 'x', { replicas: 3 }), 'FITS', []],
    [resource('kyverno.io/v1', 'ClusterPolicy', 'x', { rules: [{ pattern: leaky('*') }] }), 'FITS', []],
    [resource('gateway.networking.k8s.io/v1', 'HTTPRoute', 'x', { rules: [] }), 'FITS', []],
    [resource('example.com/v1', 'Redis', 'x', { size: 3 }), 'UNKNOWN', ['CUSTOM_RESOURCE']],
    [
      resource('example.com/v1', 'Redis', 'x', { server: { resources: requests('9') } }),
      'UNKNOWN',
      ['CUSTOM_RESOURCE'],
    ],
    [resource('rabbitmq.com/v1beta1', 'RabbitmqCluster', 'x', {}), 'UNKNOWN', ['CUSTOM_RESOURCE']],
    [rollout({ workloadRef: { kind: 'Deployment', name: 'absent' } }), 'UNKNOWN', ['CUSTOM_RESOURCE']],
    [kafka({ kafka: {} }), 'UNKNOWN', ['CUSTOM_RESOURCE']],
    // As release 0.1.0 stored it.
    [prometheus({ containers: [{}] }), 'UNKNOWN', ['CUSTOM_RESOURCE']],
  ])('%j gives %s', async (object, verdict, codes) => {
    const lab = await Lab.of([nodes(1), { apiVersion: 'v1', kind: 'Namespace', metadata: { name: 'default' } }]);
    const manifest = manifestOf(object, pod('web'));
    for (const text of [manifest, stripManifest(manifest, { salt: 's', path: 'manifest' })]) {
      const answer = lab.ask('fit', { manifest: text });
      expect([answer.verdict, warningCodes(answer)]).toEqual([verdict, codes]);
    }
  });

  it('no scale-up is sure while pods are uncounted', async () => {
    const answer = (await Lab.of([nodes(1)])).ask('scaleUp', { manifest: manifestOf(cache, pod('web')) });
    expect(answer.options[0]?.doubt).toContain('not counted');
  });
});

it('checks disks only against a snapshot that lists storage', async () => {
  const cluster = postgres({ storage: { size: '1Gi' } });
  const silent = (await Lab.of([nodes(1)], { kinds: 'seen' })).fit(cluster);
  expect([silent.verdict, (await Lab.of([nodes(1)])).fit(cluster).verdict]).toEqual(['FITS', 'DOES_NOT_FIT']);
  expect(warningCodes(silent)).toContain('OPERATOR_DISKS_LEFT_OUT');
});

it('names the place of a bad value in a resource', async () => {
  const lab = await Lab.of([nodes(1)]);
  expect(() => lab.fit(postgres({ instances: '3' }))).toThrow(/whole number/);
});

it.each([
  [[{ ...workloadKinds[0], templatePath: 'template' }], 'templatePath'],
  [[{ ...workloadKinds[0], replicasPath: 'spec.pool.pod.n' }], 'replicasPath'],
  [[...workloadKinds, ...workloadKinds], 'part'],
])('refuses the settings %j', (kinds, field) => {
  expect(clusterSettings.safeParse({ workloadKinds: kinds }).error?.issues[0]?.path.at(-1)).toBe(field);
});
