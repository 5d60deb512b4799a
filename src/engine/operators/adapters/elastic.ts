import { HOSTNAME } from '../../kubernetes/labels.js';
import type { Container, Labels, PodTemplate } from '../../kubernetes/index.js';
import { type Adapter, adapter, type PodGroup } from '../adapter.js';
import type { PartialTemplate } from '../fields.js';
import {
  amend,
  claim,
  completed,
  guaranteed,
  preferablyApart,
  RESTRICTED,
  scratch,
  sized,
  TEMPLATE,
} from '../parts.js';

const DATA = 'elasticsearch-data';
const RELEASE = { version: 'word', image: 'image' } as const;

/** The default size holds only where neither requests nor limits are set. Mirrors common/container/defaulter.go. */
function withMain(given: PartialTemplate, labels: Labels, own: Container): PodTemplate {
  const template = completed(given, labels);
  const { containers, initContainers = [], volumes = [] } = template.spec;
  const filled = (it: Container, from: Container): Container => {
    const isSized = (it.resources?.requests ?? it.resources?.limits) !== undefined;
    return {
      image: from.image,
      securityContext: RESTRICTED,
      ...it,
      resources: isSized ? it.resources : from.resources,
    };
  };
  const written = containers.find(({ name }) => name === own.name);
  const main = filled(written ?? own, own);
  return amend(template, {
    containers: written ? containers.map((it) => (it === written ? main : it)) : [...containers, main],
    initContainers: initContainers.map((it) => filled(it, main)),
    volumes: [...volumes, scratch('elastic-internal')],
  });
}

function mainOf(
  name: string,
  folder: string,
  memory: string,
  { image, version }: { image?: string; version?: string },
): Container {
  const tag = version === undefined ? '' : `:${version}`;
  return { name, image: image ?? `docker.elastic.co/${folder}/${name}${tag}`, resources: guaranteed({ memory }) };
}

/** Mirrors pkg/controller/elasticsearch/nodespec/. */
export const elasticsearch = adapter(
  { group: 'elasticsearch.k8s.elastic.co', kind: 'Elasticsearch' },
  {
    ...RELEASE,
    nodeSets: [{ name: 'word', count: 'count', podTemplate: 'partialTemplate', volumeClaimTemplates: 'claims' }],
  },
  ({ metadata: { name: cluster }, spec }) =>
    (spec.nodeSets ?? []).map(
      ({ name: set = 'default', count = 0, podTemplate = {}, volumeClaimTemplates = [] }, i): PodGroup => {
        const name = `${cluster}-es-${set}`;
        const matchLabels = { 'elasticsearch.k8s.elastic.co/cluster-name': cluster };
        const labels = {
          ...matchLabels,
          'common.k8s.elastic.co/type': 'elasticsearch',
          'elasticsearch.k8s.elastic.co/statefulset-name': name,
        };
        const base = withMain(podTemplate, labels, mainOf('elasticsearch', 'elasticsearch', '2Gi', spec));
        const { affinity, volumes = [], terminationGracePeriodSeconds = 180 } = base.spec;
        const template = amend(base, {
          affinity: affinity ?? {
            podAntiAffinity: preferablyApart({ topologyKey: HOSTNAME, labelSelector: { matchLabels } }),
          },
          terminationGracePeriodSeconds,
        });
        const hasDisk = volumeClaimTemplates.length > 0 || volumes.some((it) => it.name === DATA);
        return {
          name,
          kind: 'StatefulSet',
          spec: {
            replicas: count,
            template,
            volumeClaimTemplates: hasDisk ? volumeClaimTemplates : [claim(DATA, sized('1Gi'))],
            podManagementPolicy: 'Parallel',
            // The live one says OnDelete, because the operator deletes the pods itself, one at a time.
            updateStrategy: { type: 'RollingUpdate' },
          },
          paths: [[TEMPLATE, ['spec', 'nodeSets', i, 'podTemplate']]],
        };
      },
    ),
);

function frontEnd(kind: string, product: string, container: string, suffix: string, memory: string): Adapter {
  const group = `${product}.k8s.elastic.co`;
  const fields = { ...RELEASE, count: 'count', podTemplate: 'partialTemplate' } as const;
  return adapter({ group, kind }, fields, ({ metadata: { name }, spec }) => {
    const labels = { 'common.k8s.elastic.co/type': container, [`${group}/name`]: name };
    const template = withMain(spec.podTemplate ?? {}, labels, mainOf(container, product, memory, spec));
    const paths = [[TEMPLATE, ['spec', 'podTemplate']]] as const;
    // The default size has changed between the operator's releases.
    const configured = spec.podTemplate?.spec?.containers?.some((it) => it.name === container && it.resources)
      ? []
      : [container];
    return [
      {
        name: `${name}-${suffix}`,
        kind: 'Deployment',
        spec: { replicas: spec.count ?? 0, template },
        paths,
        configured,
      },
    ];
  });
}

export const kibana = frontEnd('Kibana', 'kibana', 'kibana', 'kb', '2Gi');
export const apmServer = frontEnd('ApmServer', 'apm', 'apm-server', 'apm-server', '512Mi');
