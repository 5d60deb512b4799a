import type { Raw } from './objects.js';

export const GPU = 'gpu.example.com';
const apiVersion = 'resource.k8s.io/v1';

export const selecting = (expression: string) => ({ selectors: [{ cel: { expression } }] });
export const ofModel = (model: string) => selecting(`device.attributes["${GPU}"].model == "${model}"`);

export function gpuClass(spec: object = {}, name = GPU): Raw {
  const selectors = selecting(`device.driver == "${GPU}"`);
  return { apiVersion, kind: 'DeviceClass', metadata: { name }, spec: { ...selectors, ...spec } };
}

export function gpus(count: number, model = 'a100', rest: (index: number) => object = () => ({})): object[] {
  return Array.from({ length: count }, (_, i) => ({
    name: `${model}-${i}`,
    attributes: { model: { string: model } },
    ...rest(i),
  }));
}

/** A pool of one slice, by default on the node of its name. */
export function slice(name: string, devices: object[], spec: object = {}): Raw {
  const pool = { name, generation: 1, resourceSliceCount: 1 };
  const fields = { driver: GPU, nodeName: name, pool, devices, ...spec };
  return { apiVersion, kind: 'ResourceSlice', metadata: { name }, spec: fields };
}

/** A list among the requests is a `firstAvailable`. */
type Requests = readonly (object | object[])[];

function claimSpec(requests: Requests, constraints?: object[]) {
  const form = (fields: object) => ({ deviceClassName: GPU, ...fields });
  const named = requests.map((it, i) => ({
    name: i === 0 ? 'gpu' : `gpu-${i}`,
    ...(Array.isArray(it)
      ? { firstAvailable: it.map((fields: object, rank) => ({ name: `choice-${rank}`, ...form(fields) })) }
      : { exactly: form(it) }),
  }));
  return { devices: { requests: named, constraints } };
}

export function claimTemplate(name: string, requests: Requests, constraints?: object[]): Raw {
  const spec = { spec: claimSpec(requests, constraints) };
  return { apiVersion, kind: 'ResourceClaimTemplate', metadata: { name, namespace: 'default' }, spec };
}

export function claim(name: string, requests: Requests): Raw {
  return { apiVersion, kind: 'ResourceClaim', metadata: { name, namespace: 'default' }, spec: claimSpec(requests) };
}

/** A claim as the scheduler leaves it, with one device of a node. */
export function allocatedClaim(name: string, node: string, device: string, holders: readonly string[]): Raw {
  const { metadata, ...rest } = claim(name, [{}]);
  const allocation = {
    devices: { results: [{ request: 'gpu', driver: GPU, pool: node, device }] },
    nodeSelector: { nodeSelectorTerms: [{ matchFields: [{ key: 'metadata.name', operator: 'In', values: [node] }] }] },
  };
  return {
    ...rest,
    metadata: { ...metadata, finalizers: ['resource.kubernetes.io/delete-protection'] },
    status: { allocation, reservedFor: holders.map((holder) => ({ resource: 'pods', name: holder })) },
  };
}

export const usesTemplate = (name: string) => ({ resourceClaims: [{ name: 'own', resourceClaimTemplateName: name }] });
export const usesClaim = (name: string) => ({ resourceClaims: [{ name: 'shared', resourceClaimName: name }] });

/** Gives each of the bound pods among the objects its own claim, with the next A100 of its node. */
export function withOwnClaims(objects: readonly Raw[]): Raw[] {
  const taken: string[] = [];
  return objects.flatMap((object) => {
    const { nodeName } = (object.spec ?? {}) as { nodeName?: string };
    if (object.kind !== 'Pod' || nodeName === undefined) return object;
    const { name } = object.metadata;
    const device = `a100-${taken.filter((node) => node === nodeName).length}`;
    taken.push(nodeName);
    const resourceClaimStatuses = [{ name: 'own', resourceClaimName: `${name}-own` }];
    return [
      { ...object, status: { ...(object.status as object), resourceClaimStatuses } },
      allocatedClaim(`${name}-own`, nodeName, device, [name]),
    ];
  });
}
