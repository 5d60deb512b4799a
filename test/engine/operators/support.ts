import { type LivePodOptions, node, pod, type Raw } from '../../support/objects.js';

export const resource = (apiVersion: string, kind: string, name: string, spec: object, labels?: object): Raw =>
  ({ apiVersion, kind, metadata: { name, namespace: 'default', labels }, spec }) as Raw;

export const requests = (cpu: string, memory?: string) => ({ requests: { cpu, ...(memory && { memory }) } });

/** Nodes a, b and so on, of 4 CPUs and 16Gi each. */
export const nodes = (count: number) =>
  ['a', 'b', 'c', 'd'].slice(0, count).map((name) => node(name, { cpu: '4', memory: '16Gi' }));

export const ownedBy = ({ apiVersion, kind, metadata }: Raw) => ({
  ownerReferences: [{ apiVersion, kind, name: metadata.name, controller: true }],
});

/** A pod that an operator has made, whose only container has this name. */
export function podOf(owner: Raw, name: string, container: string, cpu: string, options: LivePodOptions): Raw {
  const containers = [{ name: container, image: 'app:1', resources: requests(cpu) }];
  return pod(name, { ...options, metadata: ownedBy(owner), spec: { containers, ...options.spec } });
}

export const postgres = (spec: object) => resource('postgresql.cnpg.io/v1', 'Cluster', 'pg', spec);
