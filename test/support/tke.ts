import { node, type NodeOptions } from './objects.js';

export const ENI_IP = 'tke.cloud.tencent.com/eni-ip';
export const POOL = 'tke.cloud.tencent.com/nodepool-id';
export const TYPE = 'node.kubernetes.io/instance-type';

/** A VPC-CNI node with 61 slots: by default a 1-core S5, which has 5 pod IPs. A `podCIDR` makes it GlobalRouter. */
export function tkeNode(name: string, { type = 'S5.SMALL2', ...options }: NodeOptions & { type?: string } = {}) {
  return node(name, {
    cpu: '1',
    pods: 61,
    ...options,
    labels: { [TYPE]: type, ...options.labels },
    spec: { providerID: `qcloud:///160001/ins-${name}`, ...options.spec },
  });
}

/** A GlobalRouter node with 13 pod IPs. */
export const routedNode = (name: string, pods: number, options: NodeOptions = {}) =>
  tkeNode(name, { cpu: '4', pods, spec: { podCIDR: '172.16.0.0/28' }, ...options });

/** One node name for each of `count` replicas. */
export const allOn = (name: string, count: number) => Array<string>(count).fill(name);
