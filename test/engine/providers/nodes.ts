import type { ClusterSettings } from '../../../src/engine/contract/settings.js';
import * as providers from '../../../src/engine/providers/index.js';
import { shippedTables } from '../../../src/runtime/type-tables.js';
import type { NodeObject, PodTemplate } from '../../../src/engine/kubernetes/index.js';

export const ENI_IP = 'tke.cloud.tencent.com/eni-ip';
export const DIRECT_ENI = 'tke.cloud.tencent.com/direct-eni';
export const ZONE = 'topology.kubernetes.io/zone';
export const TYPE = 'node.kubernetes.io/instance-type';
export const MIB = 2 ** 20;

const contextOf = (settings: ClusterSettings = {}) => ({ settings, tables: shippedTables });

/* The providers' functions, with the tables that ship. */
type Argument<Name extends 'maxPods' | 'instanceTypes' | 'nodeModels', Index extends number> = Parameters<
  (typeof providers)[Name]
>[Index];
export const maxPods = (name: Argument<'maxPods', 0>, request: Argument<'maxPods', 1>, settings?: ClusterSettings) =>
  providers.maxPods(name, request, contextOf(settings));
export const providerAskedFor = (request: Argument<'maxPods', 1>, settings?: ClusterSettings) =>
  providers.providerAskedFor(request, contextOf(settings));
export const instanceTypes = (
  name: Argument<'maxPods', 0>,
  filter: Argument<'instanceTypes', 1>,
  settings?: ClusterSettings,
) => providers.instanceTypes(name, filter, contextOf(settings));
export const nodeModels = (spec: Argument<'nodeModels', 0>, nodes: NodeObject[], settings: ClusterSettings) =>
  providers.nodeModels(spec, nodes, contextOf(settings));
export const detectProvider = (nodes: NodeObject[], settings: ClusterSettings) =>
  providers.detectProvider(nodes, contextOf(settings));
export const podNetworkOf = (nodes: NodeObject[], settings: ClusterSettings) =>
  providers.podNetworkOf(nodes, contextOf(settings));
export const checkProviderSettings = (settings: ClusterSettings) =>
  providers.checkProviderSettings(contextOf(settings));

export interface MachineOptions {
  type?: string;
  labels?: Record<string, string>;
  spec?: NodeObject['spec'];
  capacity?: Record<string, string>;
  allocatable?: Record<string, string>;
  version?: string;
}

export function machine(name: string, options: MachineOptions = {}): NodeObject {
  const capacity = { cpu: '4', memory: '8Gi', pods: '61', ...options.capacity };
  return {
    apiVersion: 'v1',
    kind: 'Node',
    metadata: {
      name,
      labels: { 'kubernetes.io/hostname': name, ...(options.type && { [TYPE]: options.type }), ...options.labels },
    },
    spec: options.spec,
    status: {
      capacity,
      allocatable: { ...capacity, ...options.allocatable },
      conditions: [{ type: 'Ready', status: 'True' }],
      nodeInfo: { kubeletVersion: options.version ?? 'v1.34.3' },
    },
  };
}

export const tkeNode = (name: string, options: MachineOptions = {}) =>
  machine(name, {
    type: 'S5.LARGE8',
    ...options,
    spec: { providerID: `qcloud:///160001/ins-${name}`, ...options.spec },
  });

export const eksNode = (name: string, options: MachineOptions = {}) =>
  machine(name, {
    type: 'm5.large',
    ...options,
    capacity: { cpu: '2', pods: '29', ...options.capacity },
    spec: { providerID: `aws:///us-east-1a/i-${name}`, ...options.spec },
  });

export const podOn = (network?: string, spec: Partial<PodTemplate['spec']> = {}): PodTemplate => ({
  metadata: { annotations: network === undefined ? {} : { 'tke.cloud.tencent.com/networks': network } },
  spec: { containers: [{ name: 'app' }], ...spec },
});
