import { compareText, firstBy } from '../../base/collections.js';
import type { Taint } from '../../kubernetes/index.js';
import { HOSTNAME } from '../../kubernetes/labels.js';
import type { PodShape } from '../../model/pod-shape.js';
import type { Requirement } from './requirement.js';
import type { Requirements } from './requirements.js';

/** A node, present or planned, as topology sees it. */
export interface Site {
  readonly taints: readonly Taint[];
  /** The values of the label that it may yet have; none where that is open. */
  domainsOf(key: string): readonly string[];
  meets(requirements: Requirements): boolean;
}

export interface GroupRules {
  readonly type: 'topology spread' | 'pod affinity' | 'pod anti-affinity';
  readonly key: string;
  readonly maxSkew?: number;
  readonly minDomains?: number;
  selects(shape: PodShape): boolean;
  /** Whether the pods on a site count. Without it, all do. */
  readonly counts?: (site: Site) => boolean;
}

/** The pods of one constraint, counted by domain. Mirrors pkg/controllers/provisioning/scheduling/topologygroup.go. */
export class TopologyGroup {
  /** Hostnames appear only once they hold a pod: any new claim is a new, empty one. */
  readonly domains = new Map<string, number>();

  constructor(
    readonly rules: GroupRules,
    domains: Iterable<string>,
  ) {
    for (const domain of domains) this.domains.set(domain, 0);
  }

  /** An anti-affine pod blocks every domain that it may end up in. Any other counts only once its domain is settled. */
  record(site: Site): void {
    const { type, key, counts } = this.rules;
    const domains = site.domainsOf(key);
    if ((domains.length > 1 && type !== 'pod anti-affinity') || counts?.(site) === false) return;
    for (const domain of domains) this.domains.set(domain, this.countIn(domain) + 1);
  }

  /** Those of the `offered` domains that the pod may go to. Where Karpenter draws lots, the first by name wins. */
  next(shape: PodShape, wanted: Requirement | undefined, offered: readonly string[]): readonly string[] {
    const { type, key } = this.rules;
    const isWanted = (domain: string): boolean => wanted?.has(domain) ?? true;
    const known = key === HOSTNAME ? offered : offered.filter((domain) => this.domains.has(domain));
    if (type === 'topology spread') return this.emptiest(shape, isWanted, known);
    if (type === 'pod anti-affinity') return offered.filter((domain) => isWanted(domain) && this.countIn(domain) === 0);

    const occupied = known.filter((domain) => isWanted(domain) && this.countIn(domain) > 0);
    if (occupied.length > 0 || !this.rules.selects(shape)) return occupied;
    // The first pod of a group that is drawn to itself may go anywhere.
    for (const [domain, count] of this.domains) if (count > 0 && isWanted(domain)) return [];
    return known.filter(isWanted).sort().slice(0, 1);
  }

  private emptiest(shape: PodShape, isWanted: (domain: string) => boolean, offered: readonly string[]): string[] {
    const { maxSkew = 1 } = this.rules;
    const best = firstBy(offered, (a, b) => this.countIn(a) - this.countIn(b) || compareText(a, b));
    if (best === undefined) return [];
    return this.countIn(best) + Number(this.rules.selects(shape)) - this.leastCount(isWanted) <= maxSkew ? [best] : [];
  }

  private leastCount(isWanted: (domain: string) => boolean): number {
    if (this.rules.key === HOSTNAME) return 0;
    let [least, wanted] = [Infinity, 0];
    for (const [domain, count] of this.domains) {
      if (!isWanted(domain)) continue;
      least = Math.min(least, count);
      wanted++;
    }
    return wanted < (this.rules.minDomains ?? 0) ? 0 : least;
  }

  private countIn(domain: string): number {
    return this.domains.get(domain) ?? 0;
  }
}
