import type { NetworkMode } from '../../contract/providers.js';
import type { Labels, PodTemplate, ResourceList } from '../../kubernetes/index.js';

export const SHARED_ENI_IP = 'tke.cloud.tencent.com/eni-ip';
export const EXCLUSIVE_ENI = 'tke.cloud.tencent.com/direct-eni';
export const ENI_RESOURCES = [SHARED_ENI_IP, EXCLUSIVE_ENI] as const;
export type EniResource = (typeof ENI_RESOURCES)[number];

const NETWORKS_ANNOTATION = 'tke.cloud.tencent.com/networks';
const WEBHOOK_OPT_OUT_LABEL = 'not-add-pod-eni-ip-limit';

/** The resource that counts the addresses of a mode's default network; null where they come from the node's block. */
export function defaultResource(mode: NetworkMode): EniResource | null {
  if (mode === 'VPC_CNI') return SHARED_ENI_IP;
  return mode === 'VPC_CNI_EXCLUSIVE' ? EXCLUSIVE_ENI : null;
}

/** The same for the network that a pod is on. Only a cluster with ENIs lets a pod choose. */
function resourceOf(pod: PodTemplate, mode: NetworkMode): EniResource | null {
  if (mode === 'GLOBAL_ROUTER' || mode === 'CILIUM_OVERLAY') return null;
  const networks = pod.metadata?.annotations?.[NETWORKS_ANNOTATION] ?? '';
  if (networks.includes('tke-route-eni')) return SHARED_ENI_IP;
  return networks.includes('tke-direct-eni') ? EXCLUSIVE_ENI : defaultResource(mode);
}

export function isOnDefaultNetwork(pod: PodTemplate, mode: NetworkMode): boolean {
  return pod.spec.hostNetwork !== true && resourceOf(pod, mode) === defaultResource(mode);
}

/** What the add-pod-eni-ip-limit webhook adds. It runs only where nodes offer the resource. */
export function webhookRequests(
  pod: PodTemplate,
  namespaceLabels: Labels,
  mode: NetworkMode,
  offered: readonly EniResource[],
): ResourceList {
  const resource = resourceOf(pod, mode);
  if (resource === null || !offered.includes(resource)) return {};
  if (pod.spec.hostNetwork === true || WEBHOOK_OPT_OUT_LABEL in namespaceLabels) return {};
  const asksAlready = pod.spec.containers.some(
    ({ resources }) => (resources?.requests?.[resource] ?? resources?.limits?.[resource]) !== undefined,
  );
  return asksAlready ? {} : { [resource]: '1' };
}
