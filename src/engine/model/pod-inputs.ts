import type { LabelSelector, PodSpec } from '../kubernetes/index.js';
import { requiredFeatures } from './declared-features.js';
import type { Demand, PodShape } from './pod-shape.js';
import type { Pod } from './pod.js';
import { allContainers, podRequests, SCORING_DEFAULTS, toUnits } from './requests.js';
import { ephemeralClaimName } from './volumes.js';

interface PodInput<Value, Field extends keyof PodSpec> {
  /** Pods that differ in one of these fields never share a shape. */
  readonly fields: readonly Field[];
  /** Whether it can differ between the pods of one shape and controller. `hasOwnInputs` must then know of it. */
  readonly isOwn: boolean;
  readonly read: (pod: Pod) => Value;
}

function shared<Value, Field extends keyof PodSpec = never>(
  fields: readonly Field[],
  read: (shape: PodShape, pod: Pod) => Value,
): PodInput<Value, NoInfer<Field>> {
  return { fields, isOwn: false, read: (pod) => read(pod.shape, pod) };
}

function field<Field extends keyof PodSpec>(name: Field): PodInput<PodSpec[Field], Field> {
  return shared([name], ({ spec }) => spec[name]);
}

function own<Value>(read: (pod: Pod) => Value): PodInput<Value, never> {
  return { fields: [], isOwn: true, read };
}

const CONTAINERS = ['containers', 'initContainers'] as const;
const REQUESTS = [...CONTAINERS, 'resources', 'overhead'] as const;

/** All that a scheduler plugin can ask to know of the incoming pod. The interning of shapes follows from this table. */
export const POD_INPUTS = {
  namespace: shared([], (shape) => shape.namespace),
  labels: shared([], (shape) => shape.labels),
  /** A snapshot's shapes have none: there it is the pod's `node`. */
  nodeName: shared([], ({ spec }) => spec.nodeName),
  nodeSelector: field('nodeSelector'),
  tolerations: field('tolerations'),
  topologySpreadConstraints: field('topologySpreadConstraints'),
  volumes: field('volumes'),
  resourceClaims: field('resourceClaims'),
  nodeAffinity: shared(['affinity'], ({ spec }) => spec.affinity?.nodeAffinity),
  affinity: shared(['affinity'], (shape) => shape.affinity),
  antiAffinity: shared(['affinity'], (shape) => shape.antiAffinity),
  preferences: shared(['affinity'], (shape) => shape.preferences),
  demands: shared(REQUESTS, (shape) => shape.demands),
  scoredDemands: shared(REQUESTS, scoredDemandsOf),
  hostPorts: shared(CONTAINERS, (shape) => shape.hostPorts),
  images: shared(CONTAINERS, ({ spec }) => allContainers(spec).map(({ image = '' }) => image)),
  volumeImages: shared(
    ['volumes'],
    ({ spec }) => spec.volumes?.flatMap(({ image }) => (image ? (image.reference ?? '') : [])) ?? [],
  ),
  requiredFeatures: shared([...CONTAINERS, 'hostNetwork', 'hostUsers'], ({ spec }) => requiredFeatures(spec)),
  /** Its controller's, where the default spread constraints use that. */
  ownerSelector: shared([], (_shape, { controller }): LabelSelector | undefined =>
    controller.exists && controller.type.spreadsByDefault ? controller.selector : undefined,
  ),
  pinnedTo: own((pod) => pod.pinnedTo),
  claims: own((pod) => pod.claims),
  ownClaims: own(({ name, ownClaims }) => ({ pod: name, claims: ownClaims })),
  ephemeralClaims: own(({ name, shape, claims }) =>
    claims.filter((claim) =>
      shape.spec.volumes?.some((volume) => volume.ephemeral && ephemeralClaimName(name, volume) === claim),
    ),
  ),
};

type Table = typeof POD_INPUTS;
export type PodInputName = keyof Table;
/** A pod, for a reader that has named what it reads. */
export type PodView<Names extends PodInputName> = { readonly [Name in Names]: ReturnType<Table[Name]['read']> };
/** The fields of a spec that some input is made from. */
export type InputField = Table[PodInputName]['fields'][number];

/** Whether a plugin can tell the pod from others of its shape and controller. */
export function hasOwnInputs({ claims, ownClaims, pinnedTo }: Pod): boolean {
  return claims.length > 0 || ownClaims !== null || pinnedTo !== null;
}

/** Whether the two name a common object, through which the place of one can bear on the other. */
export function shareAnObject(a: Pod, b: Pod): boolean {
  return a.claims.some((claim) => b.claims.includes(claim));
}

/** What the incoming pod weighs in NodeResourcesFit's score. Its pod-level requests play no part there. */
function scoredDemandsOf({ spec, demands, scoringCpu, scoringMemory }: PodShape): readonly Demand[] {
  if (spec.resources === undefined && spec.initContainers === undefined) {
    const others = demands.filter(({ name }) => name !== 'cpu' && name !== 'memory');
    return [{ name: 'cpu', amount: scoringCpu }, { name: 'memory', amount: scoringMemory }, ...others];
  }
  const requests = podRequests({ ...spec, resources: undefined }, SCORING_DEFAULTS);
  return [...requests].map(([name, amount]) => ({ name, amount: toUnits(name, amount) }));
}
