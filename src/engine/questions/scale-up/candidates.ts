import type { AddNodes } from '../../contract/changes.js';
import type { RejectedCandidate, ScaleUpCandidate } from '../../contract/scale-up.js';
import type { ClusterSettings } from '../../contract/settings.js';
import { InputError } from '../../base/input-error.js';
import type { NodeObject } from '../../kubernetes/index.js';
import { groupBy } from '../../base/collections.js';
import {
  instanceTypeOf,
  isControlPlane,
  isServerless,
  kindOfNode,
  MAX_NEW_NODES,
  nodeModels,
  nodePoolsOf,
  limitOnNodesLike,
  poolOf,
  ZONE_LABEL,
  zoneOf,
  modelOf,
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
  readonly hourlyPrice: number | null;
  readonly provisionSeconds: number | null;
  /** How many may be added, and what sets that bound. */
  readonly most: number;
  readonly bound: string;
  /** The zones that its nodes are spread over, unless one is asked for. */
  readonly zones: readonly string[];
  additions(count: number, zone?: string): AddNodes[];
}

/** Works out candidates from the cluster as it is now. */
export class Candidates {
  readonly unusable: RejectedCandidate[] = [];
  private readonly nodes: readonly NodeObject[];
  private readonly settings: ClusterSettings;

  constructor(private readonly session: Session) {
    const { cluster } = session;
    this.nodes = cluster.nodes.all.map((node) => currentObject(cluster, node));
    this.settings = cluster.settings;
  }

  given(specs: readonly ScaleUpCandidate[]): Candidate[] {
    return specs.map((spec, i) => {
      try {
        return this.candidateOf(spec);
      } catch (error) {
        throw error instanceof InputError ? error.under(`candidates[${i}]`) : error;
      }
    });
  }

  pools(): Candidate[] {
    return nodePoolsOf(this.nodes, this.settings).flatMap(({ name }) => this.ifUsable({ pool: name }));
  }

  defaults(): Candidate[] {
    const priced = this.settings.instanceTypes?.filter(({ hourlyPrice }) => hourlyPrice !== undefined) ?? [];
    return [
      ...this.pools(),
      ...this.outsidePools(),
      ...priced.flatMap(({ name }) => this.ifUsable({ instanceType: name })),
    ];
  }

  private outsidePools(): Candidate[] {
    const loose = this.nodes.filter((node) => !isServerless(node) && poolOf(node, this.settings) === null);
    // A cluster of one machine runs everything on its control plane, so that is what a further node would be like.
    const workers = this.nodes.every(isControlPlane) ? loose : loose.filter((node) => !isControlPlane(node));
    const kinds = [...groupBy(workers, kindOfNode).values()].sort((a, b) => b.length - a.length);
    if (kinds.length > MOST_KINDS_OUTSIDE_POOLS) {
      const message = `Of ${kinds.length} kinds of node outside any pool, only the ${MOST_KINDS_OUTSIDE_POOLS} commonest were tried. Set "candidates", or define nodePools in the cluster's settings.`;
      this.session.warnings.add('CANDIDATES_LEFT_OUT', null, message);
    }
    return kinds.slice(0, MOST_KINDS_OUTSIDE_POOLS).map((nodes) => this.likeAny(nodes));
  }

  /** Nodes of one kind stand for a pool: copies are shared out over one of them in each zone. */
  private likeAny(nodes: readonly NodeObject[]): Candidate {
    const byZone = groupBy(nodes, zoneOf);
    const models = [...byZone].map(([zone, [first]]) => ({ zone, like: first?.metadata.name }));
    return {
      ...this.candidateOf({ like: models[0]?.like }),
      zones: models.flatMap(({ zone }) => zone ?? []),
      additions(count, only) {
        const used = models.filter(({ zone }) => only === undefined || zone === only).slice(0, count);
        return used.map(({ like }, i) => ({ like, count: Math.ceil((count - i) / used.length) }));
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
    const { nodes, settings } = this;
    const [model] = nodeModels({ ...spec, count: 1 }, nodes, this.session.cluster);
    const instanceType = model ? instanceTypeOf(model) : null;
    const pool = settings.nodePools?.find(({ name }) => name === spec.pool);
    const typePrice = settings.instanceTypes?.find(({ name }) => name === instanceType)?.hourlyPrice;

    const limit = model && limitOnNodesLike(model, nodes, this.session.cluster);
    const { most, bound } = [
      {
        most: Math.min(MAX_NEW_NODES, MOST_NODES - this.session.cluster.nodes.indexed.length),
        bound: 'the most nodes that one plan can add',
      },
      ...(limit ? [{ most: limit.room, bound: limit.bound }] : []),
    ].reduce((tightest, next) => (next.most < tightest.most ? next : tightest));
    return {
      names: { pool: spec.pool ?? null, instanceType, like: spec.like ?? null },
      phrase: spec.pool
        ? `to the pool ${spec.pool}`
        : spec.like
          ? `like ${spec.like}`
          : `of the type ${instanceType ?? ''}`,
      hourlyPrice: hourlyPrice ?? pool?.hourlyPrice ?? typePrice ?? null,
      provisionSeconds: pool?.provisionSeconds ?? null,
      most,
      bound,
      zones: modelOf(spec, nodes, this.session.cluster).zones,
      additions: (count, zone) => [
        zone === undefined ? { ...spec, count } : { ...spec, count, labels: { ...spec.labels, [ZONE_LABEL]: zone } },
      ],
    };
  }
}
