import { groupBy } from '../../base/collections.js';
import { InputError } from '../../base/input-error.js';
import type { AddNodes } from '../../contract/changes.js';
import type { RejectedCandidate, ScaleUpCandidate } from '../../contract/scale-up.js';
import { deviceStockOf } from '../../devices/inventory.js';
import type { NodeObject, PodSpec } from '../../kubernetes/index.js';
import { selectsNode } from '../../kubernetes/selectors.js';
import { untoleratedTaint } from '../../kubernetes/taints.js';
import {
  catalogueOf,
  instanceTypeOf,
  isControlPlane,
  isServerless,
  kindOfNode,
  limitOnNodesLike,
  MAX_NEW_NODES,
  modelOf,
  type NodePool,
  nodePoolsOf,
  nodesOfModel,
  otherKindsIn,
  poolOf,
  type Price,
  ZONE_LABEL,
  zoneOf,
} from '../../providers/index.js';
import type { Session } from '../../simulation/session.js';
import { currentObject, MOST_NODES } from '../new-nodes.js';

/** A cluster whose nodes all differ in some label would otherwise have each of them tried. */
const MOST_KINDS_OUTSIDE_POOLS = 10;

export type CandidateNames = Omit<RejectedCandidate, 'message'>;

/** A kind of node that can be added. */
export interface Candidate {
  readonly names: CandidateNames;
  /** Completes "Add 3 nodes …". */
  readonly phrase: string;
  readonly provisionSeconds: number | null;
  /** How many may be added, and what sets that bound. */
  readonly most: number;
  readonly bound: string;
  /** The zones that its nodes are spread over, unless one is asked for. */
  readonly zones: readonly string[];
  /** One of its nodes for each zone. */
  readonly samples: readonly NodeObject[];
  priceIn(zone: string | null): Price | null;
  additions(count: number, zone?: string): AddNodes[];
}

/** Whether the labels and taints of the candidate's nodes let the pod in. */
function admits({ samples }: Candidate, spec: PodSpec): boolean {
  return samples.some(
    ({ metadata: { name, labels = {} }, spec: node }) =>
      selectsNode(spec, { name, labels }) && untoleratedTaint(spec.tolerations, node?.taints ?? []) === undefined,
  );
}

function phraseOf({ pool, like, instanceType }: ScaleUpCandidate): string {
  const parts = [instanceType && `of the type ${instanceType}`, like && `like ${like}`, pool && `to the pool ${pool}`];
  return parts.filter(Boolean).join(' ');
}

/** Works out candidates from the cluster as it is now. */
export class Candidates {
  readonly unusable: RejectedCandidate[] = [];
  private readonly nodes: readonly NodeObject[];
  private readonly nodePools: readonly NodePool[];
  /** Whether the request has prices of its own, which may be in any currency. */
  private hasOwnPrices = false;

  constructor(private readonly session: Session) {
    const { cluster } = session;
    this.nodes = cluster.nodes.all.map((node) => currentObject(cluster, node));
    this.nodePools = nodePoolsOf(this.nodes, cluster.settings);
  }

  /** Throws for a candidate that cannot be used. */
  check(specs: readonly ScaleUpCandidate[]): void {
    specs.forEach((spec, i) => {
      try {
        this.candidateOf(spec);
      } catch (error) {
        throw error instanceof InputError ? error.under(`candidates[${i}]`) : error;
      }
    });
  }

  /** `waiting` are the pods that want a node. */
  given(specs: readonly ScaleUpCandidate[], waiting: readonly PodSpec[]): Candidate[] {
    this.hasOwnPrices = specs.some(({ hourlyPrice }) => hourlyPrice !== undefined);
    return specs.flatMap((spec) => this.inWantedPools(spec, waiting));
  }

  pools(): Candidate[] {
    return this.nodePools.flatMap(({ name }) => this.ifUsable({ pool: name }));
  }

  defaults(waiting: readonly PodSpec[]): Candidate[] {
    const priced = this.session.cluster.settings.instanceTypes?.filter((type) =>
      [type, ...(type.offerings ?? [])].some(({ hourlyPrice }) => hourlyPrice !== undefined),
    );
    const pools = this.pools();
    // A pool with its own type would be the same option twice.
    const isNew = ({ names }: Candidate): boolean =>
      !pools.some((it) => it.names.pool === names.pool && it.names.instanceType === names.instanceType);
    return [
      ...pools,
      ...this.nodePools.flatMap((pool) => this.restOfMixedPool(pool)),
      ...this.outsidePools(),
      ...(priced ?? []).flatMap(({ name }) => this.inWantedPools({ instanceType: name }, waiting)).filter(isNew),
    ];
  }

  /** A type by itself has no pool's labels. Where pods ask for those, it is tried in each pool that they ask for. */
  private inWantedPools(spec: ScaleUpCandidate, waiting: readonly PodSpec[]): Candidate[] {
    const [bare] = this.ifUsable(spec);
    if (bare === undefined) return [];
    const refused = (spec.pool ?? spec.like) === undefined ? waiting.filter((pod) => !admits(bare, pod)) : [];
    const inPools = (refused.length === 0 ? [] : this.nodePools)
      .flatMap(({ name }) => this.ifUsable({ ...spec, pool: name }))
      .filter((candidate) => refused.some((pod) => admits(candidate, pod)));
    return inPools.length > 0 && refused.length === waiting.length ? inPools : [bare, ...inPools];
  }

  /** A pool grows by its commonest node, unless the settings say otherwise. It may hold others that do better. */
  private restOfMixedPool({ name, nodes, template }: NodePool): Candidate[] {
    const zones = [...new Set(nodes.map(zoneOf))];
    return (template === undefined ? otherKindsIn(nodes) : []).map((model) => {
      const like = model.metadata.name;
      const moved = (zone: string | null): ScaleUpCandidate =>
        zone === null || zone === zoneOf(model) ? { like } : { like, labels: { [ZONE_LABEL]: zone } };
      const candidate = this.sharedOut(new Map(zones.map((zone) => [zone, moved(zone)])));
      return { ...candidate, names: { ...candidate.names, pool: name }, phrase: phraseOf({ like, pool: name }) };
    });
  }

  private outsidePools(): Candidate[] {
    const { settings } = this.session.cluster;
    const loose = this.nodes.filter((node) => !isServerless(node) && poolOf(node, settings) === null);
    // A cluster of one machine runs everything on its control plane, so that is what a further node would be like.
    const workers = this.nodes.every(isControlPlane) ? loose : loose.filter((node) => !isControlPlane(node));
    const kindOf = (node: NodeObject): string =>
      kindOfNode(node) + deviceStockOf(this.session.cluster, node.metadata.name);
    const kinds = [...groupBy(workers, kindOf).values()].sort((a, b) => b.length - a.length);
    if (kinds.length > MOST_KINDS_OUTSIDE_POOLS) {
      const message = `Of ${kinds.length} kinds of node outside any pool, only the ${MOST_KINDS_OUTSIDE_POOLS} commonest were tried. Set "candidates", or define nodePools in the cluster's settings.`;
      this.session.warnings.add('CANDIDATES_LEFT_OUT', null, message);
    }
    return kinds.slice(0, MOST_KINDS_OUTSIDE_POOLS).map((nodes) => {
      const byZone = [...groupBy(nodes, zoneOf)];
      return this.sharedOut(new Map(byZone.map(([zone, [first]]) => [zone, { like: first?.metadata.name }])));
    });
  }

  /** Copies of single nodes stand for a pool, if they are shared out over a model for each zone. */
  private sharedOut(byZone: ReadonlyMap<string | null, ScaleUpCandidate>): Candidate {
    const [first = {}] = byZone.values();
    const candidate = this.candidateOf(first);
    return {
      ...candidate,
      zones: [...byZone.keys()].flatMap((zone) => zone ?? []),
      priceIn: (zone) => this.priceOf(modelOf(byZone.get(zone) ?? first, this.nodes, this.session.cluster).blueprint),
      additions(count, only) {
        const used = [...byZone].filter(([zone]) => only === undefined || zone === only).slice(0, count);
        return used.map(([, spec], i) => ({ ...spec, count: Math.ceil((count - i) / used.length) }));
      },
    };
  }

  private ifUsable(spec: ScaleUpCandidate): Candidate[] {
    try {
      return [this.candidateOf(spec)];
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      const { pool = null, instanceType = null } = spec;
      this.unusable.push({ pool, instanceType, like: null, message: error.errors[0]?.message ?? error.message });
      return [];
    }
  }

  private candidateOf({ hourlyPrice, ...spec }: ScaleUpCandidate): Candidate {
    const { nodes, session } = this;
    const { cluster } = session;
    const model = modelOf(spec, nodes, cluster);
    const samples = nodesOfModel({ ...model, members: [] }, Math.max(1, model.zones.length), nodes);
    const [sample = { metadata: model.blueprint }] = samples;
    const pool = poolOf(sample, cluster.settings);
    const limit = samples[0] && limitOnNodesLike(samples[0], nodes, cluster);
    const most = Math.min(MAX_NEW_NODES, MOST_NODES - cluster.nodes.indexed.length);
    return {
      names: { pool: spec.pool ?? null, instanceType: instanceTypeOf(sample), like: spec.like ?? null },
      phrase: phraseOf(spec),
      provisionSeconds: this.nodePools.find(({ name }) => name === pool)?.provisionSeconds ?? null,
      most: Math.min(most, limit?.room ?? most),
      bound: limit && limit.room < most ? limit.bound : 'the most nodes that one plan can add',
      zones: model.zones,
      samples,
      priceIn: (zone) =>
        hourlyPrice === undefined
          ? this.priceOf((samples.find((node) => zoneOf(node) === zone) ?? sample).metadata)
          : this.asRequested(hourlyPrice),
      additions: (count, zone) => [
        zone === undefined ? { ...spec, count } : { ...spec, count, labels: { ...spec.labels, [ZONE_LABEL]: zone } },
      ],
    };
  }

  /** Null also where it might not be in the currency of the request's own prices. */
  priceOf({ labels = {} }: Pick<NodeObject['metadata'], 'labels'>): Price | null {
    const { cluster } = this.session;
    const price = catalogueOf(cluster).priceOf(labels);
    const mayDiffer = this.hasOwnPrices && cluster.settings.pricing?.currency === undefined;
    return mayDiffer && price?.source.kind !== 'SETTINGS' ? null : price;
  }

  private asRequested(hourly: number): Price {
    const currency = this.session.cluster.settings.pricing?.currency ?? null;
    return { hourly, source: { kind: 'REQUEST', description: 'The request', currency, region: null, date: null } };
  }
}
