import type { Container, PodSpec, ResourceList } from '../kubernetes/index.js';
import { firstBy } from '../base/collections.js';
import { formatOf, formatQuantity, milli } from '../base/quantity.js';
import { type Amounts, containerTotal, isSidecar } from '../model/requests.js';

type Side = 'requests' | 'limits';

/** The quantity whose suffix a pod's total takes in the API server's messages: its first term that is not zero. */
export function leadingTerm(spec: PodSpec, side: Side, name: string): string | undefined {
  const own = ({ resources }: Container): string | undefined => resources?.[side]?.[name];
  const { containers, initContainers = [] } = spec;
  const sidecars = initContainers.filter(isSidecar);
  const steady = containerTotal({ containers, initContainers: sidecars }, side).get(name) ?? 0n;
  const peaksAtStart = (containerTotal(spec, side).get(name) ?? 0n) > steady;
  const starters = initContainers.filter((container) => !isSidecar(container)).map(own);
  const terms = peaksAtStart
    ? [firstBy(starters, (a, b) => Number(milli(b) - milli(a)))]
    : [...containers, ...sidecars].map(own);
  return [spec.resources?.[side]?.[name], ...terms, spec.overhead?.[name]].find((term) => milli(term) > 0n);
}

/** A pod's totals, as the API server would write them. */
export function spelled(totals: Amounts, spec: PodSpec, side: Side): ResourceList {
  return Object.fromEntries(
    [...totals].map(([name, amount]) => [name, formatQuantity(amount, formatOf(leadingTerm(spec, side, name) ?? ''))]),
  );
}

/** What the containers request in all, whatever the pod says of itself. */
export function containerRequests({ containers, initContainers }: PodSpec): ResourceList {
  const spec = { containers, initContainers };
  return spelled(containerTotal(spec, 'requests'), spec, 'requests');
}
