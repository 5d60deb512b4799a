import type { Figure, InstanceType, NetworkMode } from '../../contract/providers.js';
import type { ClusterSettings, NetworkSettings } from '../../contract/settings.js';
import type { Labels, NodeObject, PodTemplate, ResourceList } from '../../kubernetes/index.js';
import { plainType } from '../instance-type.js';
import { capacityOf, instanceTypeOf, podCidrsOf, unassignedCidr } from '../node-facts.js';
import type { NodeTraits, PodLimits, ProviderRules, Reservations, TypeLookup, UnknownLimits } from '../provider.js';
import { additionalNodes, blockSizeOf, podIpsFromCidr, usableInBlock } from './blocks.js';
import { EniLimits, POD_LIMITS_PAGE } from './eni-limits.js';
import {
  defaultResource,
  ENI_RESOURCES,
  EXCLUSIVE_ENI,
  isOnDefaultNetwork,
  SHARED_ENI_IP,
  webhookRequests,
  type EniResource,
} from './pod-networks.js';
import { algorithmOf, tkeReservations, type Algorithm } from './reservations.js';

export const ENI_SUBNETS_LABEL = 'tke.cloud.tencent.com/route-eni-subnet-ids';

/** Cilium-Overlay cannot be told from GlobalRouter by its nodes, and has the same arithmetic. */
function detectMode(nodes: readonly NodeObject[], offered: readonly EniResource[]): NetworkMode {
  if (nodes.length === 0) return 'GLOBAL_ROUTER';
  if (nodes.some((node) => podCidrsOf(node).length > 0)) {
    const hasEnis = offered.length > 0 || nodes.some(({ metadata }) => ENI_SUBNETS_LABEL in (metadata.labels ?? {}));
    return hasEnis ? 'MIXED' : 'GLOBAL_ROUTER';
  }
  return offered[0] === EXCLUSIVE_ENI ? 'VPC_CNI_EXCLUSIVE' : 'VPC_CNI';
}

export class TkeRules implements ProviderRules {
  readonly mode: NetworkMode;
  private readonly network: NetworkSettings;
  private readonly offered: readonly EniResource[];
  private readonly blockSize: number;
  private readonly eniLimits: EniLimits;
  private algorithm: Algorithm | undefined;

  constructor(
    private readonly nodes: readonly NodeObject[],
    private readonly settings: ClusterSettings,
    private readonly types: TypeLookup,
  ) {
    this.network = settings.network ?? {};
    this.offered = ENI_RESOURCES.filter((resource) => nodes.some((node) => capacityOf(node, resource) > 0));
    this.mode = this.network.mode ?? detectMode(nodes, this.offered);
    this.blockSize = blockSizeOf(nodes, this.network);
    this.eniLimits = new EniLimits(this.network);
  }

  podIpsOf(node: NodeObject): Figure | null {
    const resource = defaultResource(this.mode);
    if (resource === null) {
      const isStated = this.network.nodePodLimit !== undefined;
      return podIpsFromCidr(node) ?? (isStated ? usableInBlock('Pod IPs', this.blockSize) : null);
    }
    const value = capacityOf(node, resource);
    if (value > 0) {
      return {
        name: 'Pod IPs',
        value,
        arithmetic: `${resource} = ${value}`,
        basis: 'NODE',
        source: "the node's capacity",
      };
    }
    const type = this.typeOf(node);
    return type === null ? null : this.eniIps(type, resource);
  }

  takesPodIp(pod: PodTemplate): boolean {
    return isOnDefaultNetwork(pod, this.mode);
  }

  injectedRequests(pod: PodTemplate, namespaceLabels: Labels): ResourceList {
    return webhookRequests(pod, namespaceLabels, this.mode, this.offered);
  }

  /** A node's allocatable ENI addresses are only those bound so far; TKE binds more on demand, up to the capacity. */
  allocatable(node: NodeObject): ResourceList {
    const allocatable = { ...(node.status?.allocatable ?? node.status?.capacity) };
    for (const resource of this.offered) {
      const ceiling = node.status?.capacity?.[resource];
      if (ceiling !== undefined) allocatable[resource] = ceiling;
    }
    return allocatable;
  }

  podLimits(type: InstanceType | null): PodLimits | UnknownLimits {
    const maxPods = usableInBlock('Max pods', this.blockSize);
    const resource = defaultResource(this.mode);
    if (resource === null) {
      const limits = { maxPods, podIps: usableInBlock('Pod IPs', this.blockSize) };
      if (this.mode !== 'MIXED' || type === null) return limits;
      return { ...limits, eniIps: { ...this.eniLimits.shared(type), name: 'ENI IPs' } };
    }
    if (type === null) return { unknown: `${this.mode} needs an instance type, since its ENIs give the addresses` };
    const podIps = this.eniIps(type, resource);
    if (podIps === null) {
      const remedy = "give a DescribeVpcCniPodLimits reply as network.vpcCniPodLimits in the cluster's settings";
      return { unknown: `TKE publishes no exclusive ENI limit for the family ${type.family}; ${remedy}` };
    }
    if (podIps.value <= this.blockSize) return { maxPods, podIps, addressResource: resource };
    const arithmetic = `the pod IPs, as they exceed the cluster's setting of ${this.blockSize} = ${podIps.value}`;
    return {
      maxPods: { ...maxPods, value: podIps.value, arithmetic, source: POD_LIMITS_PAGE },
      podIps,
      addressResource: resource,
    };
  }

  reservations(type: InstanceType, maxPods: number): Reservations {
    this.algorithm ??= algorithmOf(this.nodes, this.settings);
    return tkeReservations(this.algorithm, type, maxPods);
  }

  traits(type: InstanceType): NodeTraits {
    const resources: Record<string, string> = {};
    for (const resource of this.offered) resources[resource] = String(this.eniIps(type, resource)?.value ?? 0);
    const block = defaultResource(this.mode) === null ? { podCIDR: unassignedCidr(this.blockSize) } : {};
    return { ...block, resources };
  }

  additionalNodes(): Figure | null {
    return defaultResource(this.mode) === null ? additionalNodes(this.nodes, this.blockSize, this.network) : null;
  }

  private eniIps(type: InstanceType, resource: EniResource): Figure | null {
    return resource === SHARED_ENI_IP ? this.eniLimits.shared(type) : this.eniLimits.exclusive(type);
  }

  /** A node's own CPU count is surer than a name, and old nodes are all of the type QCLOUD. */
  private typeOf(node: NodeObject): InstanceType | null {
    const name = instanceTypeOf(node) ?? 'this node';
    const known = this.types.find(name);
    if (known !== null && known.origin !== 'NAME') return known;
    const vcpu = Math.ceil(capacityOf(node, 'cpu'));
    return vcpu === 0 ? known : plainType({ name, vcpu, memory: capacityOf(node, 'memory') }, 'TABLE');
  }
}
