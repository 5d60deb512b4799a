import type { PodSpec, ResourceList, Resources } from '../kubernetes/index.js';
import { compareText } from '../base/collections.js';
import { canonicalQuantity, milli } from '../base/quantity.js';
import { isExtendedResource } from '../model/requests.js';
import { containerRequests } from './printed-totals.js';
import { type AdmissionStep, aggregate } from './step.js';

/** The resources that both lists have. The API server takes them in no fixed order; here they go by name. */
function pairs(values: ResourceList = {}, bounds: ResourceList = {}): { name: string; value: string; bound: string }[] {
  return Object.entries(values)
    .sort(([a], [b]) => compareText(a, b))
    .flatMap(([name, value]) => {
      const bound = bounds[name];
      return bound === undefined ? [] : { name, value, bound };
    });
}

function invalid(path: string, value: string, rule: string, bound: string): string {
  return `${path}: Invalid value: "${canonicalQuantity(value)}": must be ${rule} of ${canonicalQuantity(bound)}`;
}

function requestFaults({ requests, limits }: Resources = {}, path: string): string[] {
  return pairs(requests, limits).flatMap(({ name, value, bound }) => {
    if (value === bound) return [];
    const mustEqual = isExtendedResource(name) || name.startsWith('hugepages-');
    if (mustEqual ? milli(value) === milli(bound) : milli(value) <= milli(bound)) return [];
    return invalid(
      `${path}.resources.requests`,
      value,
      `${mustEqual ? '' : 'less than or '}equal to ${name} limit`,
      bound,
    );
  });
}

function podLevelFaults(spec: PodSpec): string[] {
  if (spec.resources === undefined) return [];
  const { requests, limits } = spec.resources;
  const tooLow = pairs(requests, containerRequests(spec))
    .filter(({ value, bound }) => milli(value) < milli(bound))
    .map(({ name, value, bound }) =>
      invalid(
        `spec.resources.requests[${name}]`,
        value,
        'greater than or equal to aggregate container requests',
        bound,
      ),
    );
  const tooHigh = spec.containers.flatMap(({ resources }, i) =>
    pairs(resources?.limits, limits)
      .filter(({ value, bound }) => milli(value) > milli(bound))
      .map(({ name, value, bound }) =>
        invalid(`spec.resources.containers[${i}][${name}].limits`, value, 'less than or equal to pod limits', bound),
      ),
  );
  return [...requestFaults(spec.resources, 'spec'), ...tooLow, ...tooHigh];
}

/**
 * A template that was valid can give an invalid pod, once a LimitRange or a webhook has added to it.
 * Mirrors pkg/apis/core/validation/validation.go.
 */
export const validateResources: AdmissionStep = (pod) => {
  const { containers, initContainers = [] } = pod.spec;
  const faults = [
    ...containers.flatMap(({ resources }, i) => requestFaults(resources, `spec.containers[${i}]`)),
    ...initContainers.flatMap(({ resources }, i) => requestFaults(resources, `spec.initContainers[${i}]`)),
    ...podLevelFaults(pod.spec),
  ];
  return faults.length > 0 ? { verdict: 'invalid', reason: aggregate(faults) } : pod;
};
