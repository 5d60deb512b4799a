import type { Container } from '../kubernetes/index.js';
import { canonicalQuantity, milli } from '../model/quantity.js';
import { isExtendedResource } from '../model/requests.js';
import { type AdmissionStep, aggregate } from './step.js';

function faultsOf({ resources: { requests = {}, limits = {} } = {} }: Container, path: string): string[] {
  return Object.entries(requests).flatMap(([name, request]) => {
    const limit = limits[name];
    if (limit === undefined) return [];
    const mustEqual = isExtendedResource(name) || name.startsWith('hugepages-');
    if (mustEqual ? milli(request) === milli(limit) : milli(request) <= milli(limit)) return [];
    const rule = `must be ${mustEqual ? '' : 'less than or '}equal to ${name} limit of ${canonicalQuantity(limit)}`;
    return `${path}.resources.requests: Invalid value: "${canonicalQuantity(request)}": ${rule}`;
  });
}

/** A template that was valid can give an invalid pod, once a LimitRange has added a limit below a request. */
export const validateResources: AdmissionStep = (pod) => {
  const { containers, initContainers = [] } = pod.spec;
  const faults = [
    ...containers.flatMap((container, i) => faultsOf(container, `spec.containers[${i}]`)),
    ...initContainers.flatMap((container, i) => faultsOf(container, `spec.initContainers[${i}]`)),
  ];
  return faults.length > 0 ? { verdict: 'invalid', reason: aggregate(faults) } : pod;
};
