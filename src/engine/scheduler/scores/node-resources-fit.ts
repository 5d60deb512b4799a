import { podRequests, SCORING_DEFAULTS, toUnits } from '../../model/requests.js';
import type { PodShape } from '../../model/pod-shape.js';
import type { NodeColumn } from '../../model/resource-table.js';
import { MAX_SCORE, type Scorer } from '../framework/plugin.js';
import type { ScoringStrategy } from '../profile.js';
import { percent } from './arithmetic.js';
import { isScored } from './scored-resources.js';

type ResourceScore = (requested: number, allocatable: number) => number;

const leastAllocated: ResourceScore = (requested, allocatable) =>
  requested > allocatable ? 0 : percent(allocatable - requested, allocatable);

const mostAllocated: ResourceScore = (requested, allocatable) => percent(Math.min(requested, allocatable), allocatable);

/** A broken line through the configured points, whose scores run from 0 to 10. */
function alongShape(points: ScoringStrategy['shape']): ResourceScore {
  const scale = MAX_SCORE / 10;
  return (requested, allocatable) => {
    const used = mostAllocated(requested, allocatable);
    const right = points.find(({ utilization }) => used <= utilization);
    const left = points.findLast(({ utilization }) => utilization < used);
    if (left === undefined || right === undefined) return ((left ?? right)?.score ?? 0) * scale;
    const rise = (right.score - left.score) * scale * (used - left.utilization);
    return left.score * scale + Math.trunc(rise / (right.utilization - left.utilization));
  };
}

/** The incoming pod's pod-level requests play no part here. */
function incomingRequest(shape: PodShape, resource: string): number {
  const asExisting =
    resource === 'cpu' ? shape.scoringCpu : resource === 'memory' ? shape.scoringMemory : shape.request(resource);
  const { resources, initContainers } = shape.spec;
  if (resources === undefined && initContainers === undefined) return asExisting;
  return toUnits(resource, podRequests({ ...shape.spec, resources: undefined }, SCORING_DEFAULTS).get(resource));
}

/** Rates how full the node would be, by the profile's strategy. */
export const nodeResourcesFit: Scorer = {
  name: 'NodeResourcesFit',
  defaultWeight: 1,
  prepare({ shape }, { nodes: { resources } }, { strategy }) {
    const byRatio = strategy.type === 'RequestedToCapacityRatio';
    const scoreOf = byRatio
      ? alongShape(strategy.shape)
      : strategy.type === 'MostAllocated'
        ? mostAllocated
        : leastAllocated;
    const requestedOf = (name: string): NodeColumn =>
      name === 'cpu'
        ? resources.scoringCpu
        : name === 'memory'
          ? resources.scoringMemory
          : resources.get(name).requested;
    const parts = strategy.resources
      .map(({ name, weight }) => ({
        name,
        weight,
        amount: incomingRequest(shape, name),
        requested: requestedOf(name),
        allocatable: resources.get(name).allocatable,
      }))
      .filter(({ name, amount }) => isScored(name, amount));

    return {
      key: parts.map(({ name, amount }) => `${name}=${amount}`).join(),
      score(node) {
        let sum = 0;
        let weights = 0;
        for (const { weight, amount, requested, allocatable } of parts) {
          const total = allocatable.at(node);
          if (total === 0) continue;
          const score = scoreOf(requested.at(node) + amount, total);
          if (byRatio && score === 0) continue;
          sum += score * weight;
          weights += weight;
        }
        if (weights === 0) return 0;
        return byRatio ? Math.round(sum / weights) : Math.floor(sum / weights);
      },
    };
  },
};
