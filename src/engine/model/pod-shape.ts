import type { ContainerPort, Labels, PodAffinity, PodAffinityTerm, PodSpec, PodTemplate } from '../kubernetes/index.js';
import { NO_LABELS } from '../kubernetes/labels.js';
import { inlineVolumesOf } from './in-tree-volumes.js';
import type { AttachedVolume } from './node.js';
import type { Pod } from './pod.js';
import { isSidecar, podRequests, scoringRequests, toUnits } from './requests.js';
import type { VersionRules } from './version-rules.js';

export interface Demand {
  readonly name: string;
  /** In the scheduler's units, and above zero. */
  readonly amount: number;
}

export interface HostPort {
  readonly port: number;
  readonly protocol: string;
  readonly ip: string;
}

export interface WeightedTerm {
  readonly term: PodAffinityTerm;
  /** Negative for anti-affinity. */
  readonly weight: number;
}

export const ANY_ADDRESS = '0.0.0.0';
export const DEFAULT_GRACE_SECONDS = 30;
const NONE: readonly never[] = [];

/** All that the scheduler can see of a pod. Pods that differ only in name and status share one. */
export class PodShape {
  readonly labels: Labels;
  readonly spec: PodSpec;
  readonly priority: number;
  readonly demands: readonly Demand[];
  readonly scoringCpu: number;
  readonly scoringMemory: number;
  readonly hostPorts: readonly HostPort[];
  /** The disks that it names without a claim. */
  readonly inlineDisks: readonly AttachedVolume[];
  readonly affinity: readonly PodAffinityTerm[];
  readonly antiAffinity: readonly PodAffinityTerm[];
  readonly preferences: readonly WeightedTerm[];
  /** Every pod of this shape, Pending and finished ones included. */
  readonly pods = new Set<Pod>();

  constructor(
    readonly namespace: string,
    readonly template: PodTemplate,
    readonly takesPodIp: boolean,
    rules: VersionRules,
  ) {
    const { spec } = template;
    this.labels = template.metadata?.labels ?? NO_LABELS;
    this.spec = spec;
    this.priority = spec.priority ?? 0;

    const requests = podRequests(spec);
    this.demands = [...requests]
      .filter(([name, amount]) => toUnits(name, amount) > 0)
      .map(([name, amount]) => ({ name, amount: toUnits(name, amount) }));
    const scoring = scoringRequests(spec, requests, rules.defaultsEachContainer);
    this.scoringCpu = toUnits('cpu', scoring.get('cpu'));
    this.scoringMemory = toUnits('memory', scoring.get('memory'));
    this.hostPorts = hostPortsOf(spec, rules);
    this.inlineDisks = inlineVolumesOf(spec);

    const { podAffinity, podAntiAffinity } = spec.affinity ?? {};
    this.affinity = podAffinity?.requiredDuringSchedulingIgnoredDuringExecution ?? NONE;
    this.antiAffinity = podAntiAffinity?.requiredDuringSchedulingIgnoredDuringExecution ?? NONE;
    this.preferences = spec.affinity ? [...preferred(podAffinity, 1), ...preferred(podAntiAffinity, -1)] : NONE;
  }

  /** In the scheduler's units. */
  request(resource: string): number {
    return this.demands.find(({ name }) => name === resource)?.amount ?? 0;
  }

  get graceSeconds(): number {
    return this.spec.terminationGracePeriodSeconds ?? DEFAULT_GRACE_SECONDS;
  }

  /** Its pod affinity and anti-affinity terms, required and preferred. */
  get terms(): PodAffinityTerm[] {
    return [...this.affinity, ...this.antiAffinity, ...this.preferences.map(({ term }) => term)];
  }

  get hasEmptyDir(): boolean {
    return this.spec.volumes?.some((volume) => volume.emptyDir !== undefined) ?? false;
  }
}

function preferred(affinity: PodAffinity | undefined, sign: number): WeightedTerm[] {
  const terms = affinity?.preferredDuringSchedulingIgnoredDuringExecution ?? [];
  return terms.map(({ podAffinityTerm, weight }) => ({ term: podAffinityTerm, weight: sign * weight }));
}

function hostPortsOf({ containers, initContainers = [] }: PodSpec, rules: VersionRules): readonly HostPort[] {
  const running = rules.countsSidecarPorts ? [...initContainers.filter(isSidecar), ...containers] : containers;
  const toHostPorts = ({ hostPort, protocol, hostIP }: ContainerPort): HostPort[] =>
    hostPort ? [{ port: hostPort, protocol: orDefault(protocol, 'TCP'), ip: orDefault(hostIP, ANY_ADDRESS) }] : [];
  const ports = running.flatMap((container) => container.ports?.flatMap(toHostPorts) ?? []);
  return ports.length > 0 ? ports : NONE;
}

/** Go reads an empty string as an absent one. */
export function orDefault(value: string | undefined, fallback: string): string {
  return value === undefined || value === '' ? fallback : value;
}
