import { describe, expect, it } from '@jest/globals';
import { ADAPTERS } from '../../../src/engine/operators/index.js';
import { readManifest, stripManifest } from '../../../src/ingest/index.js';
import { Lab, manifestOf } from '../../support/engine.js';
import { node, type Raw } from '../../support/objects.js';
import { cache, kafka, knative, leaky, prometheus, ray, rollout, SECRET, workloadKinds } from './resources.js';
import { postgres, requests, resource } from './support.js';

/** Each group's name, replicas, and one pod's millicores and mebibytes. */
type Group = [string, number, number, number];

const RESOURCES: [string, Raw[], Group[]][] = [
  ['a Rollout', [rollout({ template: leaky('web') })], [['Rollout web', 4, 1000, 0]]],
  [
    'a CloneSet',
    [resource('apps.kruise.io/v1alpha1', 'CloneSet', 'x', { replicas: 2, template: leaky('x') })],
    [['CloneSet x', 2, 1000, 0]],
  ],
  [
    "Kruise's DaemonSet",
    [resource('apps.kruise.io/v1alpha1', 'DaemonSet', 'x', { template: leaky('x') })],
    [['DaemonSet x', 1, 1000, 0]],
  ],
  [
    'a Prometheus with shards',
    [prometheus({ replicas: 2, shards: 2, resources: requests('1', '1Gi'), remoteWrite: [{ bearerToken: SECRET }] })],
    [
      ['StatefulSet prometheus-k8s', 2, 1010, 1074],
      ['StatefulSet prometheus-k8s-shard-1', 2, 1010, 1074],
    ],
  ],
  [
    'an Alertmanager',
    [resource('monitoring.coreos.com/v1', 'Alertmanager', 'm', {})],
    [['StatefulSet alertmanager-m', 1, 10, 250]],
  ],
  [
    'a PostgreSQL Cluster',
    [postgres({ instances: 3, resources: requests('2'), bootstrap: { initdb: { postInitSQL: [SECRET] } } })],
    [['Cluster pg', 3, 2000, 0]],
  ],
  [
    'a Kafka with a pool',
    [
      kafka({
        kafka: { resources: requests('3'), config: { password: SECRET } },
        entityOperator: { topicOperator: { resources: requests('1') } },
      }),
      resource(
        'kafka.strimzi.io/v1beta2',
        'KafkaNodePool',
        'brokers',
        { replicas: 3 },
        { 'strimzi.io/cluster': 'bus' },
      ),
    ],
    [
      ['Deployment bus-entity-operator', 1, 1000, 0],
      ['StrimziPodSet bus-brokers', 3, 3000, 0],
    ],
  ],
  [
    'an Elasticsearch',
    [
      resource('elasticsearch.k8s.elastic.co/v1', 'Elasticsearch', 'logs', {
        nodeSets: [
          {
            name: 'hot',
            count: 2,
            podTemplate: { spec: { volumes: [{ name: 'elasticsearch-data', emptyDir: {} }] } },
            config: { key: SECRET },
          },
          {
            name: 'cold',
            count: 1,
            podTemplate: { spec: { ...leaky('elasticsearch').spec, volumes: [{ name: 'elasticsearch-data' }] } },
          },
        ],
      }),
    ],
    [
      ['StatefulSet logs-es-hot', 2, 0, 2048],
      ['StatefulSet logs-es-cold', 1, 1000, 0],
    ],
  ],
  [
    'a RayCluster',
    [resource('ray.io/v1', 'RayCluster', 'r', ray('2'))],
    [
      ['RayCluster r', 1, 1500, 512],
      ['RayCluster r-cpu', 2, 2000, 0],
    ],
  ],
  ['a Knative Service', [knative('1')], [['Deployment hello-00001-deployment', 2, 1025, 0]]],
  [
    'a SparkApplication',
    [
      resource('sparkoperator.k8s.io/v1beta2', 'SparkApplication', 'pi', {
        type: 'Python',
        image: 'spark:4',
        driver: { memory: '512m' },
        executor: { cores: 2, memory: '4g' },
        sparkConf: { 'spark.executor.instances': '3', 'spark.hadoop.fs.s3a.secret.key': SECRET },
      }),
    ],
    [
      ['SparkApplication pi', 1, 1000, 896],
      ['SparkApplication pi-executor', 3, 2000, 5734],
    ],
  ],
  ['a kind that the settings describe', [cache], [['Cache c', 2, 1000, 0]]],
];

describe.each(RESOURCES)('%s', (_, objects, groups) => {
  const manifest = manifestOf(...objects);
  const labOf = (cpu: number, memory: number) =>
    Lab.of([node('a', { cpu: `${cpu}m`, memory: `${memory}Mi` })], { settings: { workloadKinds } });

  it('has the pods that its operator would make', async () => {
    const total = (at: 2 | 3) => groups.reduce((sum, group) => sum + group[1] * group[at], 0);
    const [cpu, memory] = [total(2), total(3)];
    const { verdict, workloads } = (await labOf(cpu, memory)).ask('fit', { manifest });
    expect(workloads.map(({ kind, name, placed }) => [`${kind} ${name}`, placed])).toEqual(
      groups.map((it) => it.slice(0, 2)),
    );
    expect(verdict).toBe('FITS');
    expect((await labOf(cpu - 1, memory)).ask('fit', { manifest }).verdict).toBe('DOES_NOT_FIT');
    if (memory > 0) expect((await labOf(cpu, memory - 1)).ask('fit', { manifest }).verdict).toBe('DOES_NOT_FIT');
  });

  it('is stored without its secrets, and gives the same answer then', async () => {
    const options = { salt: 's', path: 'manifest', workloadKinds };
    const stored = stripManifest(manifest, options);
    expect(stored + JSON.stringify(readManifest(manifest, options))).not.toContain(SECRET);
    const lab = await labOf(16_000, 32_000);
    expect(lab.ask('headroom', { manifest: stored })).toEqual(lab.ask('headroom', { manifest }));
  });

  it('is counted once when it is applied again', async () => {
    const lab = await labOf(64_000, 64_000);
    const { workloads } = lab.ask('fit', { manifest, changes: [{ apply: { manifest } }] });
    expect(workloads.map(({ operation, placed }) => [operation, placed])).toEqual(
      groups.map((it) => ['UNCHANGED', it[1]]),
    );
  });
});

it('gives no kind to two adapters', () => {
  expect(new Set(ADAPTERS.map(({ group, kind }) => `${kind}.${group}`)).size).toBe(ADAPTERS.length);
});
