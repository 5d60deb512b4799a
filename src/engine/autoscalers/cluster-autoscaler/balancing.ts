// Mirrors cluster-autoscaler/processors/nodegroupset/: compare_nodegroups.go and label_nodegroups.go.
import { HOSTNAME } from '../../kubernetes/labels.js';
import { milli } from '../../base/quantity.js';
import type { ResourceList } from '../../kubernetes/index.js';
import { toUnits } from '../../model/requests.js';
import type { Blueprint } from '../../providers/index.js';
import type { Balancing } from './options.js';
import type { Resident } from './templates.js';

const ALWAYS_IGNORED = [
  HOSTNAME,
  'topology.kubernetes.io/zone',
  'topology.kubernetes.io/region',
  'failure-domain.beta.kubernetes.io/zone',
  'failure-domain.beta.kubernetes.io/region',
  'beta.kubernetes.io/fluentd-ds-ready',
  'kops.k8s.io/instancegroup',
];

interface Sample {
  readonly blueprint: Blueprint;
  readonly residents: readonly Resident[];
}

const keysOf = (a: object, b: object): string[] => [...new Set([...Object.keys(a), ...Object.keys(b)])];
const amountOf = (resources: ResourceList, name: string): number => toUnits(name, milli(resources[name]));
const areClose = (a: number, b: number, ratio: number): boolean => Math.abs(a - b) <= Math.max(a, b) * ratio;

function agree(a: ResourceList, b: ResourceList, ratioOf: (name: string) => number): boolean {
  return keysOf(a, b).every(
    (name) => name in a && name in b && areClose(amountOf(a, name), amountOf(b, name), ratioOf(name)),
  );
}

function free({ blueprint, residents }: Sample, name: string): number {
  return residents.reduce((left, { shape }) => left - shape.request(name), amountOf(blueprint.allocatable, name));
}

export function areSimilar(first: Sample, second: Sample, rules: Balancing): boolean {
  const [a, b] = [first.blueprint, second.blueprint];
  if (rules.onlyLabels.length > 0) {
    return rules.onlyLabels.every((key) => key in a.labels && a.labels[key] === b.labels[key]);
  }
  const ignored = [...ALWAYS_IGNORED, ...rules.ignoredLabels];
  return (
    keysOf(a.labels, b.labels).every((key) => ignored.includes(key) || a.labels[key] === b.labels[key]) &&
    agree(a.capacity, b.capacity, (name) => (name === 'memory' ? rules.memoryRatio : 0)) &&
    agree(a.allocatable, b.allocatable, () => rules.allocatableRatio) &&
    Object.keys(a.allocatable).every((name) => areClose(free(first, name), free(second, name), rules.freeRatio))
  );
}
