import type { CommonSecurity, Container, PodSpec, SecurityContext } from '../../kubernetes/index.js';

/** A pod, under the standards of one minor version. */
export interface Examinee {
  readonly spec: PodSpec;
  /** Init containers first. */
  readonly containers: readonly Container[];
  readonly minor: number;
}

/** The violation as `reason (detail)`, or null. */
export type Check = (pod: Examinee) => string | null;

export const quoted = (items: readonly string[]): string => items.map((item) => `"${item}"`).join(', ');
export const sortedSet = (items: readonly string[]): string[] => [...new Set(items)].sort();
export const nounFor = (noun: string, { length }: readonly unknown[]): string => (length === 1 ? noun : `${noun}s`);
export const named = (noun: string, names: readonly string[]): string => `${nounFor(noun, names)} ${quoted(names)}`;

/** `container "a" uses hostPort`, or `containers "a", "b" use hostPorts`. */
export function using(noun: string, names: readonly string[], what: string, used: readonly string[]): string {
  return `${named(noun, names)} ${names.length === 1 ? 'uses' : 'use'} ${nounFor(what, used)}`;
}

/** Who sets something that is not allowed, in words, and the values that they give it. */
export interface Offence {
  readonly who: string;
  readonly values: readonly string[];
}

/** `faults` gives the bad values of a container's security context. */
export function inContainers({ containers }: Examinee, faults: (own: SecurityContext) => string[]): Offence | null {
  const offenders = containers.filter(({ securityContext = {} }) => faults(securityContext).length > 0);
  if (offenders.length === 0) return null;
  const names = offenders.map(({ name }) => name);
  const values = offenders.flatMap(({ securityContext = {} }) => faults(securityContext));
  return { who: named('container', names), values: sortedSet(values) };
}

export function inPodOrContainers(pod: Examinee, faults: (own: CommonSecurity) => string[]): Offence | null {
  const [own, containers] = [faults(pod.spec.securityContext ?? {}), inContainers(pod, faults)];
  if (own.length === 0) return containers;
  const values = sortedSet([...own, ...(containers?.values ?? [])]);
  return { who: containers ? `pod and ${containers.who}` : 'pod', values };
}

/** For a fault that has no value to name. */
export const faultIf = (isFault: boolean | undefined): string[] => (isFault ? [''] : []);

/** From v1.35, root in a user namespace is not the host's. */
export const hasOwnUsers = ({ spec, minor }: Examinee): boolean => minor >= 35 && spec.hostUsers === false;
