import type { Container, PodSpec, Resources } from '../kubernetes/index.js';
import { isPodLevelResource } from '../model/requests.js';
import { containerRequests } from './printed-totals.js';
import { type AdmissionStep, mapContainers, withSpec } from './step.js';

function requestsFromLimits(container: Container): Container {
  const { limits, requests } = container.resources ?? {};
  return limits ? { ...container, resources: { limits, requests: { ...limits, ...requests } } } : container;
}

function withHostPorts(container: Container): Container {
  const ports = container.ports?.map((port) => (port.hostPort ? port : { ...port, hostPort: port.containerPort }));
  return { ...container, ports };
}

/** An absent pod-level request is what the containers ask for in all or, if none does, the pod-level limit. */
function podLevelResources(spec: PodSpec): Resources | undefined {
  const { limits = {}, requests } = spec.resources ?? {};
  if (Object.keys(limits).length === 0) return spec.resources;
  const fromContainers = Object.entries(containerRequests(spec)).filter(
    ([name]) => name === 'cpu' || name === 'memory',
  );
  const fromLimits = Object.entries(limits).filter(([name]) => isPodLevelResource(name));
  return { limits, requests: { ...Object.fromEntries([...fromLimits, ...fromContainers]), ...requests } };
}

/**
 * The defaults that a pod gets and a template does not.
 * Mirrors SetDefaults_Pod in pkg/apis/core/v1/defaults.go.
 */
export const applyDefaults: AdmissionStep = (template, { cluster }) => {
  let pod = mapContainers(template, requestsFromLimits);
  if (pod.spec.hostNetwork) pod = mapContainers(pod, withHostPorts);
  if (pod.spec.resources === undefined) return pod;
  return withSpec(pod, { resources: cluster.rules.hasPodLevelResources ? podLevelResources(pod.spec) : undefined });
};
