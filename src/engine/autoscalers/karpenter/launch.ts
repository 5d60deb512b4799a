import { compareText, firstBy } from '../../base/collections.js';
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
import type { Machine, MachineOffering, Offer } from './offer.js';
import type { Planner } from './planner.js';
import type { Requirements } from './requirements.js';
import type { Option, Template } from './template.js';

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

/** All that the cloud would consider. A reservation goes first everywhere, and on AWS so does spot. */
function choicesFor({ template: { offer }, options, requirements }: Request): Choice[] {
  const markets = offer.marketsFor(requirements);
  const hasMinValues = [...requirements.values()].some(({ minValues }) => minValues > 0);
  const usual = hasMinValues
    ? options
    : options.filter(({ machine }) => offer.cloud?.isLastResort?.(machine.type) !== true);
  const choices = (usual.length > 0 ? usual : options).flatMap(({ machine }) =>
    machine.offerings.filter(({ market }) => markets.has(market)).map((offering) => ({ ...offering, machine })),
  );
  const preferred = CAPACITY_ORDER.slice(0, offer.cloud?.prefersSpot ? 2 : 1).find((capacityType) =>
    choices.some(({ market }) => market.capacityType === capacityType),
  );
  return preferred ? choices.filter(({ market }) => market.capacityType === preferred) : choices;
}

export function choiceFor(request: Request): Choice | undefined {
  return firstBy(choicesFor(request), cheapestFirst);
}

function doubtsAbout(offer: Offer, choice: Choice, choices: readonly Choice[]): string[] {
  const { capacityType, zone } = choice.market;
  const ties = choices.filter(({ cost }) => cost === choice.cost);
  const isOneType = choices.every(({ machine }) => machine === choice.machine);
  if (capacityType === 'reserved') return ['A reservation is taken to have room left, which no snapshot shows.'];
  if (capacityType === 'spot' && offer.cloud?.spotCaveat && choices.length > 1) return [offer.cloud.spotCaveat];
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
  const choice = firstBy(choices, cheapestFirst);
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
      uncertainty: doubtsAbout(offer, choice, choices).join(' ') || undefined,
    },
  ];
}
