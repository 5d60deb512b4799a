import { getOrCreate } from '../../base/collections.js';
import { NodeMemo } from '../../model/node-memo.js';
import type { ClusterNode } from '../../model/node.js';
import type { PodShape } from '../../model/pod-shape.js';
import type { Session } from '../../simulation/session.js';
import { warnAboutOffer } from './caveats.js';
import type { Config } from './config.js';
import { type Daemon, daemonsIn } from './daemons.js';
import { shareOf } from './limits.js';
import { type Need, needsIn } from './needs.js';
import type { Pool } from './pool.js';
import { heldForDaemons } from './present-nodes.js';
import { shortfalls, type Template } from './template.js';
import type { Surroundings } from './topology.js';

/** What plans have in common for as long as the DaemonSets stay as they are. Each part is made on first use. */
export class Planner {
  readonly daemons: readonly Daemon[];
  readonly needsOf: (shape: PodShape) => readonly Need[];
  readonly heldOn: (node: ClusterNode) => ReadonlyMap<string, number>;
  /** Those that can launch a node, in order. */
  readonly pools: readonly Pool[];
  private readonly templates = new Map<Pool, Template>();
  private readonly domains = new Map<string, ReturnType<Surroundings['launchable']>>();
  private readonly shares = new Map<string, Map<ClusterNode, number>>();

  constructor(
    readonly session: Session,
    readonly config: Config,
  ) {
    this.daemons = daemonsIn(session);
    const heldOn = (node: ClusterNode): Map<string, number> => heldForDaemons(config, this.daemons, node);
    const held = new NodeMemo(session.cluster.feed, heldOn);
    this.heldOn = session.options.plain ? heldOn : (node): Map<string, number> => held.of(node);
    this.pools = config.pools.filter((pool) => pool.launches);
    this.needsOf = needsIn(session.cluster, {
      ignoresPreferences: config.options.ignoresPreferences,
      hasSoftTaints: this.pools.some(({ taints }) => taints.some(({ effect }) => effect === 'PreferNoSchedule')),
    });
  }

  /** Null where the pool's own requirements leave it too few types, so that Karpenter passes over it. */
  templateOf(pool: Pool): Template | null {
    const { relaxesMinValues } = this.config.options;
    const template = getOrCreate(this.templates, pool, () => {
      warnAboutOffer(this.session.warnings, this.config.offerTo(pool));
      return this.config.templateFor(pool, this.daemons);
    });
    const { options } = template;
    return options.length > 0 && (relaxesMinValues || shortfalls(options, pool.requirements).size === 0)
      ? template
      : null;
  }

  readonly launchable: Surroundings['launchable'] = (key) =>
    getOrCreate(this.domains, key, () =>
      this.pools.map((pool) => ({ taints: pool.taints, domains: this.config.offerTo(pool).domainsOf(key) })),
    );

  readonly shareOf: typeof shareOf = (node, resource) => {
    const shares = getOrCreate(this.shares, resource, () => new Map<ClusterNode, number>());
    return getOrCreate(shares, node, () => shareOf(node, resource));
  };
}
