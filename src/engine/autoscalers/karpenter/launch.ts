import { compareText } from '../../base/collections.js';
import type { CapacityType } from '../../contract/prices.js';
import type { Labels } from '../../kubernetes/index.js';
import { HOSTNAME, labelOf } from '../../kubernetes/labels.js';
import type { Cluster } from '../../model/cluster.js';
import type { ClusterNode } from '../../model/node.js';
import { instanceTypeOf, nodeFrom } from '../../providers/index.js';
import type { NodeOrder } from '../../simulation/scaling/autoscaler.js';
import { warnAboutLabel } from './caveats.js';
import { ALIASES, WELL_KNOWN } from './labels.js';
import { isManaged } from './nodes.js';
import type { Machine, MachineOffering, Market } from './offer.js';
import type { Planner } from './planner.js';
import type { Requirements } from './requirements.js';
import { hasMinValues, type Option, type Template } from './template.js';

/** A claim as it is handed to the cloud. */
export interface Request {
  readonly template: Template;
  readonly options: readonly Option[];
  readonly requirements: Requirements;
}

export interface Choice extends MachineOffering {
  readonly machine: Machine;
}

export const CAPACITY_ORDER: readonly CapacityType[] = ['reserved', 'spot', 'on-demand'];

const rankOf = ({ market }: Choice): number => CAPACITY_ORDER.indexOf(market.capacityType);

function cheapestFirst(a: Choice, b: Choice): number {
  return (
    a.cost - b.cost ||
    rankOf(a) - rankOf(b) ||
    compareText(a.machine.type.name, b.machine.type.name) ||
    compareText(a.market.zone ?? '', b.market.zone ?? '')
  );
}

/** The cheapest of some types' offerings. Several may cost the same. */
function cheapestOf(options: readonly Option[], markets: ReadonlySet<Market>): Choice[] {
  let best: Choice[] = [];
  for (const { machine } of options) {
    if (machine.lowestCost > (best[0]?.cost ?? Infinity)) continue;
    for (const offering of machine.offerings) {
      const lowest = best[0]?.cost ?? Infinity;
      if (offering.cost > lowest || !markets.has(offering.market)) continue;
      if (offering.cost < lowest) best = [];
      best.push({ ...offering, machine });
    }
  }
  return best.sort(cheapestFirst);
}

/**
 * What the cloud would launch, and what it might as well. A reservation goes first everywhere, and on AWS so does
 * spot.
 */
function choicesFor({ template: { offer }, options, requirements }: Request): Choice[] {
  const markets = [...offer.marketsFor(requirements)];
  const usual = hasMinValues(requirements) ? options : options.filter(({ machine }) => !machine.isLastResort);
  const types = usual.length > 0 ? usual : options;
  for (const capacityType of CAPACITY_ORDER.slice(0, offer.cloud?.prefersSpot ? 2 : 1)) {
    const preferred = new Set(markets.filter((market) => market.capacityType === capacityType));
    const choices = preferred.size > 0 ? cheapestOf(types, preferred) : [];
    if (choices.length > 0) return choices;
  }
  return cheapestOf(types, new Set(markets));
}

export function choiceFor(request: Request): Choice | undefined {
  return choicesFor(request)[0];
}

function doubtsAbout({ template: { offer }, options }: Request, choice: Choice, ties: readonly Choice[]): string[] {
  const { capacityType, zone } = choice.market;
  const isOneType = options.length === 1;
  if (capacityType === 'reserved') return ['A reservation is taken to have room left, which no snapshot shows.'];
  if (capacityType === 'spot' && offer.cloud?.spotCaveat && !(isOneType && ties.length === 1))
    return [offer.cloud.spotCaveat];
  return [
    ...(choice.isGuessed && !isOneType ? ['Its price is unknown, so the type was chosen by a guess at it.'] : []),
    ...(ties.some(({ machine }) => machine !== choice.machine) ? ['Another type costs the same.'] : []),
    ...(ties.some(({ market }) => market.zone !== zone)
      ? ['It costs the same in other zones, and the cloud picks one.']
      : []),
  ];
}

function labelsOf({ session }: Planner, { template: { offer }, requirements }: Request, choice: Choice): Labels {
  const labels = { ...offer.base.labels, ...choice.machine.type.labels, ...choice.market.labels };
  for (const requirement of requirements.values()) {
    const { key } = requirement;
    if (offer.isUnknown(key)) warnAboutLabel(session.warnings, key);
    const isOpen = key !== HOSTNAME && (key in offer.pool.labels || !(key in labels));
    const value = isOpen && !(offer.isWellKnown(key) && requirement.allowsAbsence) ? requirement.any() : undefined;
    if (value !== undefined && !(WELL_KNOWN.has(key) && requirement.isComplement)) labels[key] = value;
  }
  // Kubelets still set the beta labels, and the cloud's disk driver its own for the zone.
  for (const [alias, key] of ALIASES) {
    const value = labelOf(labels, key);
    const isSet = alias.includes('beta.') || offer.cloud?.zoneAliases.includes(alias) === true;
    if (value !== undefined && isSet) labels[alias] = value;
  }
  return labels;
}

/** A node whose CSI drivers a new one would have: one of its type, or else one of Karpenter's. */
function twinOf({ nodes, objects }: Cluster, type: string): ClusterNode | undefined {
  if (!objects.has('CSINode')) return undefined;
  return nodes.all.find(({ object }) => instanceTypeOf(object) === type) ?? nodes.all.find(isManaged) ?? nodes.all[0];
}

/** The node that the cloud makes of a claim. Startup taints are gone by the time that it is Ready. */
export function orderFor(planner: Planner, request: Request): NodeOrder[] {
  const { offer } = request.template;
  const choices = choicesFor(request);
  const [choice] = choices;
  if (choice === undefined) return [];
  const { capacity, allocatable, type } = choice.machine;
  const { pool, base } = offer;
  const labels = labelsOf(planner, request, choice);
  return [
    {
      pool: pool.name,
      object: nodeFrom(pool.name, { ...base, labels, taints: pool.taints, capacity, allocatable }),
      provisionSeconds: planner.config.provisionSeconds(pool),
      cohort: `${pool.name} ${type.name}`,
      like: twinOf(planner.session.cluster, type.name),
      uncertainty: doubtsAbout(request, choice, choices).join(' ') || undefined,
    },
  ];
}
