import type { Taint } from '../../kubernetes/index.js';
import { HOSTNAME } from '../../kubernetes/labels.js';
import { formatTaint } from '../../kubernetes/taints.js';
import type { HostPort, PodShape } from '../../model/pod-shape.js';
import type { Pod } from '../../model/pod.js';
import { Fitting } from './fitting.js';
import { barringTaint, type Need } from './needs.js';
import { whyNoType } from './no-type.js';
import { Requirement } from './requirement.js';
import { conflictOf, narrowed, type Refusal, type Requirements } from './requirements.js';
import { hasMinValues, type Option, portsClash, requestsOf, shortfalls, type Template } from './template.js';
import type { Site } from './topology-group.js';
import type { Topology } from './topology.js';

/** A pod that is being placed. */
export interface Applicant {
  readonly pod: Pod;
  readonly need: Need;
  /** The places where it could have its volumes. */
  readonly places: readonly Requirements[];
}

const NO_ROOM: Refusal = () => 'exceeds the resources of every type that is left';

/**
 * A node that is being planned: not one type, but all that could hold its pods. Each pod narrows them, so a claim grows
 * towards the largest type. With types of 2, 4 and 8 cores, three pods of one core leave [4, 8], and five leave [8];
 * the cheapest of those is launched. Mirrors pkg/controllers/provisioning/scheduling/nodeclaim.go.
 */
export class Claim implements Site {
  readonly pods: Pod[] = [];
  requirements: Requirements;
  private fitting: Fitting;
  private ports: readonly HostPort[] = [];
  /** Pods only ever take options away, so a shape that has found no room never will. */
  private readonly tooLarge = new Set<PodShape>();

  constructor(
    readonly template: Template,
    options: readonly Option[],
    readonly hostname: string,
  ) {
    this.requirements = narrowed(template.offer.pool.requirements, [Requirement.oneOf(HOSTNAME, [hostname])]);
    this.fitting = new Fitting(template, options);
  }

  get options(): readonly Option[] {
    return this.fitting.options;
  }

  get taints(): readonly Taint[] {
    return this.template.offer.pool.taints;
  }

  domainsOf(key: string): readonly string[] {
    const requirement = this.requirements.get(key);
    return requirement?.isComplement === false ? [...requirement.values] : [];
  }

  meets(wanted: Requirements): boolean {
    return conflictOf(this.requirements, wanted, () => false) === null;
  }

  /** Takes the pod, and returns null, or says why not. */
  add({ pod, need, places }: Applicant, topology: Topology, relaxesMinValues = false): Refusal | null {
    if (this.tooLarge.has(need.shape)) return NO_ROOM;
    const { isWellKnown } = this.template.offer;
    const taint = barringTaint(need.tolerations, this.taints);
    if (taint) return () => `did not tolerate taint (taint=${formatTaint(taint)})`;
    const conflict = conflictOf(this.requirements, need.requirements, isWellKnown);
    if (conflict) return () => `incompatible requirements, ${conflict()}`;

    const base = narrowed(this.requirements, need.requirements.values());
    let refusal: Refusal | null = null;
    for (const place of places) {
      const elsewhere = conflictOf(base, place, isWellKnown);
      const settled = elsewhere
        ? (): string => `incompatible volume requirements, ${elsewhere()}`
        : topology.narrow(need, narrowed(base, place.values()), isWellKnown);
      refusal = typeof settled === 'function' ? settled : this.take(pod, settled, relaxesMinValues);
      if (refusal === null) break;
    }
    if (refusal === null) topology.record(need.shape, this);
    return refusal;
  }

  private take(pod: Pod, requirements: Requirements, relaxesMinValues: boolean): Refusal | null {
    const { template, fitting } = this;
    const { shape } = pod;
    const own = requestsOf([shape]);
    let left = fitting.plus(own);
    if (shape.hostPorts.length > 0) {
      const isFree = ({ overhead }: Option): boolean => !portsClash(shape.hostPorts, overhead.ports);
      left = left.within((options) => (portsClash(shape.hostPorts, this.ports) ? [] : options.filter(isFree)));
    }
    if (left.isEmpty && this.pods.length > 0) this.tooLarge.add(shape);
    if (!left.isEmpty && requirements !== this.requirements)
      left = left.within((options) => template.matching(options, requirements, this.requirements));

    const short = shortfalls(hasMinValues(requirements) ? left.options : [], requirements);
    if (left.isEmpty || (short.size > 0 && !relaxesMinValues)) {
      return () => whyNoType(template, fitting.options, requirements, own, relaxesMinValues ? [] : [...short.keys()]);
    }
    const relaxed = [...short].flatMap(([key, count]) => requirements.get(key)?.withMinValues(count) ?? []);
    this.requirements =
      short.size === 0 ? requirements : new Map([...requirements, ...relaxed.map((it) => [it.key, it] as const)]);
    this.fitting = left;
    if (shape.hostPorts.length > 0) this.ports = [...this.ports, ...shape.hostPorts];
    this.pods.push(pod);
    return null;
  }
}
