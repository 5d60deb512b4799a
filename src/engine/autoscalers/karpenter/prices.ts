import { countOf } from '../../base/collections.js';
import type { CatalogueType, Offering } from '../../providers/index.js';

/** What spot is taken to cost beside on-demand where no list says. It only has to be less. */
const SPOT_SHARE = 0.5;

/** In cores, with what memory and GPUs roughly cost beside them. */
const bulkOf = ({ spec }: CatalogueType): number => spec.vcpu + spec.memory / 2 ** 33 + 16 * spec.gpus;

const isPriced = ({ offerings }: CatalogueType): boolean => offerings.some(({ price }) => price !== null);

const onDemandPrice = ({ offerings }: CatalogueType): number | undefined =>
  offerings.find(({ capacityType, price }) => capacityType === 'on-demand' && price !== null)?.price?.hourly;

/** Karpenter chooses by price, so an offering with none needs a stand-in. No answer shows one as a price. */
export class PriceGuesses {
  private readonly perBulk: number;
  private readonly areMostPriced: boolean;

  constructor(types: readonly CatalogueType[]) {
    const rates = types.flatMap((type) => (onDemandPrice(type) ?? 0) / bulkOf(type) || []).sort((a, b) => a - b);
    this.perBulk = rates[rates.length >> 1] ?? 1;
    this.areMostPriced = countOf(types, isPriced) * 2 > types.length;
  }

  /** A published type that a nearly complete list has no price for is not sold in its region. */
  isSold(type: CatalogueType): boolean {
    return !this.areMostPriced || type.spec.origin !== 'TABLE' || isPriced(type);
  }

  of(type: CatalogueType, { price, capacityType }: Offering): number {
    if (price !== null) return price.hourly;
    // A reservation is paid for whether it is used or not.
    const share = { 'on-demand': 1, spot: SPOT_SHARE, reserved: 0 }[capacityType];
    return share * (onDemandPrice(type) ?? this.perBulk * bulkOf(type));
  }
}
