import { type AdmissionStep, withSpec } from './step.js';

/** The provider's webhook makes a pod ask for its address, in its first container. It has no upstream file. */
export const addNetworkRequests: AdmissionStep = (pod, { cluster, namespace }) => {
  const added = cluster.network.injectedRequests(pod, cluster.objects.namespaceLabels(namespace));
  const [first, ...others] = pod.spec.containers;
  if (first === undefined || Object.keys(added).length === 0) return pod;
  const resources = {
    requests: { ...added, ...first.resources?.requests },
    limits: { ...added, ...first.resources?.limits },
  };
  return withSpec(pod, { containers: [{ ...first, resources }, ...others] });
};
