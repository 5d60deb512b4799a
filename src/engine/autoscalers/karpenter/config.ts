import { compareText, getOrCreate, groupBy } from '../../base/collections.js';
import type { Warning } from '../../contract/common.js';
import type { NodeClaim } from '../../kubernetes/custom/karpenter.js';
import { labelOf } from '../../kubernetes/labels.js';
import type { Cluster } from '../../model/cluster.js';
import type { ClusterNode } from '../../model/node.js';
import { Warnings } from '../../model/warnings.js';
import type { Daemon } from './daemons.js';
import { POOL } from './labels.js';
import { Offer } from './offer.js';
import { type Options, optionsOf } from './options.js';
import { conditionOf, Pool } from './pool.js';
import { Template } from './template.js';

const DEFAULT_PROVISION_SECONDS = 60;

/** Karpenter as one cluster has it set up. It holds nothing that a simulation changes. */
export class Config {
  readonly options: Options;
  /** In the order in which they are tried: by weight, then by name, both descending. */
  readonly pools: readonly Pool[];
  readonly claims: readonly NodeClaim[];
  private readonly faults = new Warnings();
  private readonly claimsByNode: ReadonlyMap<string | undefined, readonly NodeClaim[]>;
  private readonly offers = new Map<Pool, Offer>();
  private readonly templates = new Map<Offer, Template>();
  private readonly waits = new Map<Pool, number>();
  private allWarnings: readonly Warning[] | undefined;

  constructor(private readonly cluster: Cluster) {
    this.options = optionsOf(cluster, this.faults);
    this.pools = cluster.objects
      .list('NodePool.karpenter.sh')
      .map((object) => new Pool(object, this.faults))
      .sort((a, b) => (b.object.spec.weight ?? 0) - (a.object.spec.weight ?? 0) || compareText(b.name, a.name));
    this.claims = cluster.objects.list('NodeClaim.karpenter.sh');
    this.claimsByNode = groupBy(this.claims, ({ status }) => status?.nodeName);
  }

  /** What cannot be understood of the flags and the NodePools. */
  get warnings(): readonly Warning[] {
    if (this.pools.length === 0) {
      const message =
        'The snapshot holds no NodePool, so Karpenter launches nothing. `stowage snapshot` collects them.';
      this.faults.add('NO_NODE_POOL', null, message);
    }
    return (this.allWarnings ??= this.faults.list());
  }

  /** It is made on first use, since it reads the whole catalogue. */
  offerTo(pool: Pool): Offer {
    return getOrCreate(this.offers, pool, () => new Offer(this.cluster, pool));
  }

  /** The pool's last template serves again while the DaemonSets' pods are the same. */
  templateFor(pool: Pool, daemons: readonly Daemon[]): Template {
    const offer = this.offerTo(pool);
    const last = this.templates.get(offer);
    const isSame =
      last?.daemons.length === daemons.length && last.daemons.every((it, i) => it.shape === daemons[i]?.shape);
    const template = isSame ? last : new Template(offer, daemons, this.options.isRecent);
    this.templates.set(offer, template);
    return template;
  }

  poolOf({ labels }: Pick<ClusterNode, 'labels'>): Pool | undefined {
    const name = labelOf(labels, POOL);
    return this.pools.find((pool) => pool.name === name);
  }

  claimOf({ name }: ClusterNode): NodeClaim | undefined {
    return this.claimsByNode.get(name)?.[0];
  }

  /** As the settings say, or else the median of what the pool's NodeClaims took to be initialised. */
  provisionSeconds(pool: Pool): number {
    return getOrCreate(this.waits, pool, () => {
      const stated = this.cluster.settings.nodePools?.find(({ name }) => name === pool.name)?.provisionSeconds;
      const taken = this.claims
        .filter((claim) => labelOf(claim.metadata.labels, POOL) === pool.name)
        .map((claim) => (initializedAt(claim) - Date.parse(claim.metadata.creationTimestamp ?? '')) / 1000)
        .filter((seconds) => seconds > 0)
        .sort((a, b) => a - b);
      return stated ?? taken[taken.length >> 1] ?? DEFAULT_PROVISION_SECONDS;
    });
  }
}

/** NaN where it is not. */
export function initializedAt(claim: NodeClaim): number {
  const condition = conditionOf(claim, 'Initialized');
  return condition?.status === 'True' ? Date.parse(condition.lastTransitionTime ?? '') : Number.NaN;
}
