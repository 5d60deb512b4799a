import { groupBy } from '../../base/collections.js';
import type { AddNodes } from '../../contract/changes.js';
import type { ClusterNode } from '../../model/node.js';
import { capacityTypeOf, catalogueOf, instanceTypeOf, poolOf, type Price, zoneOf } from '../../providers/index.js';
import type { Session } from '../../simulation/session.js';
import { Simulation } from '../../simulation/simulation.js';
import { prepareNodes } from '../new-nodes.js';
import type { Need } from './needs.js';

/** A kind of node that can be added. */
export interface Kind {
  readonly most: number;
  /** Empty where its zone is not a choice. */
  readonly zones: readonly string[];
  priceIn(zone: string | null): Price | null;
  additions(count: number, zone?: string): AddNodes[];
}

/** A kind in one zone. */
export interface Offer<K extends Kind = Kind> {
  readonly kind: K;
  readonly zone: string | undefined;
  /** One such node, with its DaemonSet pods. It is in the cluster only until the fork ends. */
  readonly sample: ClusterNode;
  readonly pool: string | null;
  readonly price: Price | null;
}

/** Adds a sample of each kind to each of its zones. It leaves out what is not sold there, or too small for its daemons. */
export function sampleOffers<K extends Kind>(session: Session, kinds: readonly K[]): Offer<K>[] {
  const { cluster, host } = session;
  const simulation = new Simulation(session, { autoscale: false });
  const offers = kinds.flatMap((kind) =>
    (kind.zones.length > 0 ? kind.zones : [undefined]).flatMap((zone) => {
      host.checkpoint();
      const samples = kind.additions(1, zone).flatMap((spec) => prepareNodes(simulation, spec, 'candidates'));
      return samples.map((sample) => {
        const pool = poolOf(sample.object, cluster.settings);
        return { kind, zone, sample, pool, price: kind.priceIn(zoneOf(sample.object)) };
      });
    }),
  );
  const sold = offers.filter(({ sample }) => isSold(session, sample));
  // None joins before all are made, so none counts against the pool's limit for the next.
  for (const { sample } of sold) simulation.nodes.join(sample);
  simulation.run();
  const tooSmall = new Set([...cluster.pending].map(({ pinnedTo }) => pinnedTo));
  return sold.filter(({ sample }) => !tooSmall.has(sample.name));
}

function isSold({ cluster }: Session, { object, labels }: ClusterNode): boolean {
  const offerings = catalogueOf(cluster).find(instanceTypeOf(object) ?? '')?.offerings ?? [];
  const alike = offerings.filter(({ capacityType }) => capacityType === capacityTypeOf(labels));
  return alike.length === 0 || alike.some(({ zone }) => zone === null || zone === zoneOf(object));
}

/** The offers of one pool share its room to grow. They come after `first` other choices. */
export function growthLimits(offers: readonly Offer[], first: number): Need[] {
  return [...groupBy(offers, ({ pool }) => pool)].map(([pool, own]) => ({
    amount: -Math.max(...own.map(({ kind }) => kind.most)),
    supply: [...new Array<number>(first).fill(0), ...offers.map((offer) => (offer.pool === pool ? -1 : 0))],
    shortfall: () => 'no more nodes can be added',
    isLimit: true,
  }));
}
