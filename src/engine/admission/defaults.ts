import { amended } from '../base/collections.js';
import { milli } from '../base/quantity.js';
import type { Container, PodSpec, Resources } from '../kubernetes/index.js';
import { allContainers, containerTotal, isPodLevelResource } from '../model/requests.js';
import { containerRequests, spelled } from './printed-totals.js';
import { type AdmissionStep, mapContainers, withSpec } from './step.js';

function requestsFromLimits(container: Container): Container {
  const { limits, requests } = container.resources ?? {};
  return limits ? { ...container, resources: { limits, requests: amended(limits, requests ?? {}) } } : container;
}

function withHostPorts(container: Container): Container {
  const ports = container.ports?.map((port) => (port.hostPort ? port : { ...port, hostPort: port.containerPort }));
  return { ...container, ports };
}

/** An absent pod-level request is what the containers ask for in all or, if none does, the pod-level limit. */
function podLevelResources(spec: PodSpec): Resources {
  const { limits = {}, requests } = spec.resources ?? {};
  const fromContainers = Object.entries(containerRequests(spec)).filter(
    ([name]) => name === 'cpu' || name === 'memory',
  );
  const fromLimits = Object.entries(limits).filter(([name]) => isPodLevelResource(name));
  return { ...spec.resources, requests: { ...Object.fromEntries([...fromLimits, ...fromContainers]), ...requests } };
}

/**
 * The defaults that a pod gets and a template does not.
 * Mirrors SetDefaults_Pod in pkg/apis/core/v1/defaults.go.
 */
export const applyDefaults: AdmissionStep = (template, { cluster }) => {
  let pod = mapContainers(template, requestsFromLimits);
  if (pod.spec.hostNetwork) pod = mapContainers(pod, withHostPorts);
  if (pod.spec.resources === undefined) return pod;
  const { hasPodLevelResources, defaultsPodLevelLast } = cluster.rules;
  if (!hasPodLevelResources) return withSpec(pod, { resources: undefined });
  if (defaultsPodLevelLast || Object.keys(pod.spec.resources.limits ?? {}).length === 0) return pod;
  return withSpec(pod, { resources: podLevelResources(pod.spec) });
};

/**
 * From v1.37, pod-level defaults take in what admission has added. An absent limit that every container has becomes their
 * total, or the pod's request if that is more. Mirrors pkg/api/pod/util.go.
 */
export const applyPodLevelDefaults: AdmissionStep = (pod, { cluster }) => {
  const { spec } = pod;
  const isSet = Object.keys({ ...spec.resources?.requests, ...spec.resources?.limits }).length > 0;
  if (!cluster.rules.defaultsPodLevelLast || !isSet) return pod;
  const { requests = {}, limits } = podLevelResources(spec);
  const totals = spelled(containerTotal(spec, 'limits'), { ...spec, resources: undefined }, 'limits');
  const defaults = Object.entries(requests)
    .filter(([name]) => allContainers(spec).every(({ resources }) => resources?.limits?.[name] !== undefined))
    .map(
      ([name, request]) => [name, milli(totals[name]) > milli(request) ? (totals[name] ?? request) : request] as const,
    );
  return withSpec(pod, { resources: { requests, limits: { ...Object.fromEntries(defaults), ...limits } } });
};
