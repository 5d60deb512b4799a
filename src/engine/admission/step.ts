import { amended } from '../base/collections.js';
import type { SidecarOverride } from '../contract/question.js';
import { type Container, type Kind, KINDS, type PodSpec, type PodTemplate } from '../kubernetes/index.js';
import type { Cluster } from '../model/cluster.js';
import type { Warnings } from '../model/warnings.js';
import type { Workload } from '../model/workload.js';

export interface AdmissionContext {
  readonly cluster: Cluster;
  readonly warnings: Warnings;
  readonly workload: Workload;
  readonly namespace: string;
  readonly sidecars: readonly SidecarOverride[];
  /** The template before any step; null for the copy of a live pod. */
  readonly written: PodTemplate | null;
}

/**
 * The API server's no. Validation calls an object invalid, an admission plugin calls it forbidden, and a few just
 * fail.
 */
export interface Refusal {
  readonly verdict: 'forbidden' | 'invalid' | 'failed';
  readonly reason: string;
}

/** One thing that the API server does to a new pod. */
export type AdmissionStep = (pod: PodTemplate, context: AdmissionContext) => PodTemplate | Refusal;

export function forbidden(reason: string): Refusal {
  return { verdict: 'forbidden', reason };
}

export function failed(reason: string): Refusal {
  return { verdict: 'failed', reason };
}

/** Several errors as Go's aggregate prints them. */
export function aggregate(errors: readonly string[]): string {
  const distinct = [...new Set(errors)];
  return distinct.length === 1 ? distinct.join() : `[${distinct.join(', ')}]`;
}

export function refusalMessage({ verdict, reason }: Refusal, name: string, kind: Kind = 'Pod'): string {
  if (verdict === 'failed') return reason;
  const { group, plural } = KINDS[kind];
  return `${verdict === 'invalid' ? kind : plural}${group && `.${group}`} "${name}" is ${verdict}: ${reason}`;
}

export function withSpec(pod: PodTemplate, change: Partial<PodSpec>): PodTemplate {
  return { ...pod, spec: amended(pod.spec, change) };
}

export function mapContainers(pod: PodTemplate, change: (container: Container) => Container): PodTemplate {
  return withSpec(pod, {
    containers: pod.spec.containers.map(change),
    initContainers: pod.spec.initContainers?.map(change),
  });
}
