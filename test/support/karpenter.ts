import { Lab, type LabOptions } from './engine.js';
import { node, type NodeOptions, type Raw } from './objects.js';

export const POOL = 'karpenter.sh/nodepool';
export const CAPACITY_TYPE = 'karpenter.sh/capacity-type';
export const TYPE = 'node.kubernetes.io/instance-type';

export const oneOf = (key: string, ...values: string[]) => ({ key, operator: 'In', values });

export interface PoolOptions {
  requirements?: object[];
  /** Added to the template's spec. */
  template?: object;
  labels?: Record<string, string>;
  disruption?: object;
  /** Added to the pool's own spec, such as its limits. */
  spec?: object;
}

/** It launches on-demand nodes, unless its requirements say otherwise. */
export function nodePool(name: string, options: PoolOptions = {}): Raw {
  const { requirements = [oneOf(CAPACITY_TYPE, 'on-demand')], template, labels, disruption, spec } = options;
  return {
    apiVersion: 'karpenter.sh/v1',
    kind: 'NodePool',
    metadata: { name },
    spec: { template: { metadata: { labels }, spec: { requirements, ...template } }, disruption, ...spec },
  };
}

const sizeOf = (cores: number) => ({ cpu: String(cores), memory: `${4 * cores}Gi`, pods: '110' });

/** c2, c4 and c8, in the zones a and b. Twice the cores cost a little less than twice as much, and spot a third. */
export const TYPES = Object.entries({ 2: 0.12, 4: 0.21, 8: 0.39 }).map(([cores, price]) => ({
  name: `c${cores}`,
  capacity: sizeOf(Number(cores)),
  allocatable: sizeOf(Number(cores)),
  offerings: ['a', 'b'].flatMap((zone) => [
    { zone, capacityType: 'on-demand', hourlyPrice: price },
    { zone, capacityType: 'spot', hourlyPrice: Number((price / 3).toFixed(2)) },
  ]),
}));

/** A node of the pool `general`, of one of `TYPES`. */
export function managed(name: string, cores: number, options: NodeOptions = {}): Raw {
  const labels = {
    [POOL]: 'general',
    [TYPE]: `c${cores}`,
    [CAPACITY_TYPE]: 'on-demand',
    'karpenter.sh/initialized': 'true',
  };
  const { cpu, memory } = sizeOf(cores);
  return node(name, { cpu, memory, zone: 'a', ...options, labels: { ...labels, ...options.labels } });
}

export function nodeClaim(nodeName: string, { metadata, spec, status }: Record<string, object> = {}): Raw {
  return {
    apiVersion: 'karpenter.sh/v1',
    kind: 'NodeClaim',
    metadata: { name: `claim-${nodeName}`, labels: { [POOL]: 'general' }, ...metadata },
    spec,
    status: { nodeName, ...status },
  };
}

/** Beside the given objects it has a node that takes no pod, since a snapshot needs one. */
export function karpenterLab(objects: (Raw | Raw[])[], flags: string[] = [], options: LabOptions = {}): Promise<Lab> {
  const system = node('system', { zone: 'a', spec: { taints: [{ key: 'system', effect: 'NoSchedule' }] } });
  const settings = { instanceTypes: TYPES, autoscaler: { flags }, ...options.settings };
  return Lab.of([system, ...objects], { ...options, settings });
}

/** The nodes that an answer adds, such as `c4 a`, sorted. */
export const added = ({ nodesAdded }: { nodesAdded: { instanceType: string | null; zone: string | null }[] }) =>
  nodesAdded.map(({ instanceType, zone }) => `${instanceType} ${zone}`).sort();
