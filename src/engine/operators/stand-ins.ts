import { firstBy } from '../base/collections.js';
import type { WorkloadRef } from '../contract/common.js';
import type { CustomResource } from '../inputs.js';
import { type Container, groupOf, type PodTemplate } from '../kubernetes/index.js';
import type { Cluster } from '../model/cluster.js';
import { allContainers } from '../model/requests.js';
import { kindOf } from '../model/workload-kinds/index.js';
import type { Origin } from '../model/workload-kinds/origin.js';
import { byWorkload, templateOf, withLabels, type Workload, type WorkloadObject } from '../model/workload.js';
import type { PodGroup } from './adapter.js';
import { amend } from './parts.js';

export function resourceRefOf({
  apiVersion,
  kind,
  metadata: { name, namespace = 'default' },
}: CustomResource): WorkloadRef {
  return { group: groupOf(apiVersion), kind, namespace, name };
}

/** Of several, such as a Knative Service's revisions: the last that has pods. */
function liveWorkload({ workloads }: Cluster, ref: WorkloadRef, { isLive }: PodGroup): Workload | undefined {
  const runs = ({ pods }: Workload): number => Number(pods.some((pod) => pod.active));
  const found = isLive ? workloads.inNamespace(ref.namespace).filter(isLive) : [];
  return firstBy(found, (a, b) => runs(b) - runs(a) || byWorkload(b.ref, a.ref)) ?? workloads.find(ref);
}

function withLiveSizes({ spec: { template }, configured = [] }: PodGroup, live: Workload | undefined): PodTemplate {
  const shown = live?.current?.template?.spec ?? live?.current?.sample?.shape.spec;
  if (shown === undefined || configured.length === 0) return template;
  const resized = (container: Container): Container => {
    const seen = allContainers(shown).find(({ name }) => name === container.name && configured.includes(name));
    return seen ? { ...container, resources: seen.resources } : container;
  };
  const { containers, initContainers } = template.spec;
  return amend(template, { containers: containers.map(resized), initContainers: initContainers?.map(resized) });
}

/** Mixes the group into the object that the operator has made before. Its selector, and the labels for that, stay. */
function specFor(group: PodGroup, template: PodTemplate, live: WorkloadObject | null): object {
  const replicas = group.kind === 'DaemonSet' ? undefined : group.spec.replicas;
  if (live === null)
    return { ...group.spec, template, selector: group.spec.selector ?? { matchLabels: template.metadata?.labels } };
  const selector = kindOf(live).selectorOf?.(live) ?? ('selector' in live.spec ? live.spec.selector : undefined);
  const labels = { ...templateOf(live).metadata?.labels, ...template.metadata?.labels };
  return {
    ...live.spec,
    ...(live.kind === group.kind ? group.spec : { replicas }),
    selector,
    template: withLabels(template, labels),
  };
}

/** The built-in object that behaves as the group's pods do, under the name of the live workload if there is one. */
export function standInFor(cluster: Cluster, resource: CustomResource, group: PodGroup): WorkloadObject {
  const source = { ref: resourceRefOf(resource), object: resource };
  const { namespace } = source.ref;
  const { group: apiGroup = 'apps', kind: ownerKind = group.kind } = group.owner ?? {};
  const foreseen = { group: apiGroup, kind: ownerKind, namespace, name: group.name };
  const live = liveWorkload(cluster, foreseen, group);
  const made = live?.type.listedAs && live.type.hasScale ? live.object : null;

  const { isVerbatim, stages, avoidsOldPods, claimName, paths = [] } = group;
  const workload =
    live && (made || !live.object || live.object.origin || live.type.listedAs === group.kind) ? live.ref : foreseen;
  const recreates = group.recreates === true && made === null;
  const origin: Origin = {
    workload,
    source: group.source ?? source,
    paths,
    isVerbatim,
    stages,
    avoidsOldPods,
    recreates,
    claimName,
  };
  const object = {
    apiVersion: 'apps/v1',
    kind: made?.kind ?? group.kind,
    metadata: { ...made?.metadata, name: workload.name, namespace, annotations: resource.metadata.annotations },
    spec: specFor(group, withLiveSizes(group, live), made),
    origin,
  } as WorkloadObject;
  const kind = kindOf(object);
  const isBusier = group.isAutoscaled === true && live !== undefined && live.replicas > kind.wantedReplicas(object);
  return (isBusier ? kind.withReplicas?.(object, live.replicas) : undefined) ?? object;
}
