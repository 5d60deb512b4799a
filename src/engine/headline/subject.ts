// What a question was about, in a few words: the title of a saved plan.
import { counted, listed, number } from '../base/words.js';
import type { AnswerOf, QuestionName, RequestOf } from '../contract/catalog.js';
import type { WorkloadRef } from '../contract/common.js';
import { HOSTNAME } from '../kubernetes/labels.js';
import { nameOf } from './outcomes.js';

const MOST_NAMES = 2;

/** The fields of any request that say what it is about. */
export type Naming = object &
  Partial<
    Pick<RequestOf<'peak'>, 'multiplier' | 'lostZone' | 'namespaces'> &
      Pick<RequestOf<'explain'>, 'pod' | 'namespace'> &
      Pick<RequestOf<'consolidate'>, 'pools' | 'selector'> &
      Pick<RequestOf<'migrate'>, 'instanceTypes'> &
      Pick<RequestOf<'cost'>, 'groupBy'> & { manifest: string; drain: object }
  >;

const some = (names: readonly string[]): string => listed(names, MOST_NAMES);

const workloadsOf = ({ workloads }: { workloads: readonly WorkloadRef[] }): string =>
  some(workloads.map(nameOf)) || 'a manifest with no workload';

const nodesOf = (names: readonly string[]): string => some(names) || 'no node';

function partOf({ pools, selector }: Naming): string {
  if (pools) return `the ${pools.length === 1 ? 'pool' : 'pools'} ${some(pools)}`;
  return selector ? `the nodes with ${selector}` : 'the cluster';
}

const SUBJECTS: { readonly [Name in QuestionName]: (answer: AnswerOf<Name>, request: Naming) => string } = {
  fit: (answer) => `Fit of ${workloadsOf(answer)}`,
  explain: (_, { pod, namespace }) =>
    `Explanation of ${pod ?? `the Pending pods${namespace ? ` of ${namespace}` : ''}`}`,
  headroom: (answer) => `Headroom of ${workloadsOf(answer)}`,
  peak: (_, { multiplier, namespaces, lostZone }) =>
    [
      namespaces ? `Peak in ${some(namespaces)}` : 'Peak',
      multiplier === undefined ? "at the autoscalers' maximums" : `at ${number(multiplier)} times the replicas`,
      ...(lostZone === undefined ? [] : [`without ${lostZone}`]),
    ].join(' '),
  drain: ({ nodes }) => `Drain of ${nodesOf(nodes.map(({ name }) => name))}`,
  upgrade: ({ nodes, waves }) => {
    const added = new Set(waves.flatMap(({ addedNodes }) => addedNodes));
    return `Upgrade of ${nodesOf(nodes.flatMap(({ name }) => (added.has(name) ? [] : name)))}`;
  },
  drainability: ({ nodes }) => `Drain of each of ${counted(nodes.length, 'node')}`,
  resilience: ({ by }) => `Loss of each ${by === HOSTNAME ? 'node' : (by.split('/').at(-1) ?? by)}`,
  migrate: ({ pool }, { instanceTypes = [] }) =>
    `Move of the pool ${pool} to ${listed(instanceTypes, MOST_NAMES, 'or')}`,
  scaleUp: (_, { manifest, drain }) =>
    `Nodes to add for ${manifest ? 'a manifest' : drain ? 'a drain' : 'the Pending pods'}`,
  scaleDown: () => "The autoscaler's scale-down",
  consolidate: (_, request) => `Consolidation of ${partOf(request)}`,
  findings: (_, { manifest, namespace }) => `Audit of ${manifest ? 'a manifest' : (namespace ?? 'the cluster')}`,
  podLimits: (_, request) => `Pod limits of ${partOf(request)}`,
  capacity: (_, request) => `Capacity of ${partOf(request)}${groupedBy(request)}`,
  cost: (_, request) => `Cost of ${partOf(request)}${groupedBy(request)}`,
  agreement: () => "The model's agreement with the snapshot",
};

function groupedBy({ groupBy = 'cluster' }: Naming): string {
  return groupBy === 'cluster' ? '' : `, by ${groupBy}`;
}

export function subjectOf<Name extends QuestionName>(name: Name, answer: AnswerOf<Name>, request: Naming): string {
  return SUBJECTS[name](answer, request);
}
