// Which groups may grow, and for which pods. Mirrors cluster-autoscaler/core/scaleup/orchestrator/orchestrator.go.
import { getOrCreate } from '../../base/collections.js';
import type { ClusterNode } from '../../model/node.js';
import { type Blueprint, limitOnNodesLike, nodeFrom } from '../../providers/index.js';
import type { Session } from '../../simulation/session.js';
import { Census } from './census.js';
import type { Configuration } from './configuration.js';
import { isHealthy } from './health.js';
import type { NodeGroup } from './node-groups.js';
import { imagineNode, objections, type PodGroup } from './packing.js';
import { byEmptiestZone, type Resident, type Template, templateOf } from './templates.js';
import type { Total } from './totals.js';

const IN_BACKOFF = 'in backoff after failed scale-up';

/** A group's template, and what the filters make of each kind of pod on it. */
export interface Candidate {
  readonly group: NodeGroup;
  readonly template: Template;
  readonly blueprint: Blueprint;
  readonly residents: readonly Resident[];
  readonly takes: readonly PodGroup[];
  readonly refuses: ReadonlyMap<PodGroup, readonly string[]>;
}

/** The groups during one look at the cluster. */
export class Candidates {
  readonly census: Census;
  private readonly templates = new Map<NodeGroup, Template | null>();
  /** How many nodes the cluster can have before its address ranges run out. */
  private readonly ceilings = new Map<NodeGroup, number>();

  constructor(
    private readonly session: Session,
    private readonly config: Configuration,
    upcoming: Iterable<ClusterNode> = [],
  ) {
    this.census = new Census(config, [...session.cluster.nodes.all, ...upcoming]);
    for (const group of config.groups.all) {
      this.templates.set(group, templateOf(session, config.options, group, this.census.of(group)));
    }
  }

  templateOf(group: NodeGroup): Template | null {
    return this.templates.get(group) ?? null;
  }

  /** How many more nodes the group's own maximum allows. */
  roomIn(group: NodeGroup): number {
    return Math.max(0, group.max - this.census.of(group).length);
  }

  /** How many more of the group's nodes the limits on the whole cluster allow. */
  roomInCluster(group: NodeGroup, blueprint: Blueprint): number {
    const nodes = Math.min(this.config.options.maxNodesTotal, this.ceilingFor(group, blueprint)) - this.census.nodes;
    return Math.min(nodes, ...this.config.options.totals.map((total) => this.roomFor(total, blueprint)));
  }

  /** Why the group is passed over whatever the pods are; null if it is not. */
  whySkipped(group: NodeGroup): string | null {
    const { warnings } = this.session;
    if (!isHealthy(this.census.of(group), this.config.options)) return 'not ready for scale-up';
    if (group.inBackoff) {
      const message = `The last scale-up of ${group.name} failed. It is taken to add no node, although it is tried again within 30 minutes.`;
      warnings.add('NODE_GROUP_IN_BACKOFF', group.name, message);
      return IN_BACKOFF;
    }
    if (this.roomIn(group) === 0) return 'max node group size reached';
    const blueprints = this.templateOf(group)?.blueprints;
    if (blueprints?.length === 0) return IN_BACKOFF;
    const blueprint = blueprints?.[0];
    if (blueprint === undefined) {
      const message = `The node group ${group.name} has no node to copy, so it is left out, although it may grow. Give it a template in the settings' nodePools.`;
      warnings.add('NODE_GROUP_HAS_NO_TEMPLATE', group.name, message);
      return 'with no known template';
    }
    if (this.ceilingFor(group, blueprint) <= this.census.nodes) {
      const message = 'The address ranges allow no more nodes, so a scale-up fails. Add a range first.';
      warnings.add('CONTAINER_CIDR_EXHAUSTED', null, message, 'ERROR');
      return IN_BACKOFF;
    }
    const exceeded = this.config.options.totals.flatMap((it) => (this.roomFor(it, blueprint) < 1 ? it.resource : []));
    return exceeded.length > 0 ? `max cluster ${exceeded.join(', ')} limit reached` : null;
  }

  /** The template of a group that spans zones is in any of them, and changes from loop to loop until one serves. */
  tryOut(group: NodeGroup, pods: readonly PodGroup[]): Candidate | null {
    const { session } = this;
    const template = this.templateOf(group);
    if (template === null) return null;
    const { residents } = template;
    let first: Candidate | null = null;
    for (const blueprint of byEmptiestZone(template, this.census.of(group))) {
      const refuses = new Map<PodGroup, readonly string[]>();
      session.cluster.fork(() => {
        const node = imagineNode(session.cluster, blueprint, template);
        for (const waiting of pods) {
          const reasons = objections(session, waiting.pods[waiting.placed] ?? waiting.sample, node);
          if (reasons !== null) refuses.set(waiting, reasons);
        }
      });
      const candidate = {
        group,
        template,
        blueprint,
        residents,
        refuses,
        takes: pods.filter((it) => !refuses.has(it)),
      };
      if (candidate.takes.length > 0) return candidate;
      first ??= candidate;
    }
    return first;
  }

  private roomFor(total: Total, blueprint: Blueprint): number {
    const each = total.amountIn(blueprint);
    return each === 0 || total.max === 0 ? Infinity : Math.floor((total.max - this.census.amountOf(total)) / each);
  }

  private ceilingFor(group: NodeGroup, blueprint: Blueprint): number {
    const { cluster } = this.session;
    if (cluster.settings.network === undefined) return Infinity;
    return getOrCreate(this.ceilings, group, () => {
      const present = cluster.nodes.all.map(({ object }) => object);
      const limit = limitOnNodesLike(nodeFrom('template', blueprint), present, cluster);
      return limit?.code === 'CONTAINER_CIDR_EXHAUSTED' ? present.length + limit.room : Infinity;
    });
  }
}
