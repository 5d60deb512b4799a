import type { PodSpec, Requirement } from '../../kubernetes/index.js';
import type { Cluster } from '../../model/cluster.js';
import { compareText, getOrCreate } from '../../base/collections.js';
import { derived } from '../../model/derived.js';
import { requiredNodeAffinity, selectsNode } from '../../kubernetes/selectors.js';
import type { Edit, Path } from '../fixes/edits.js';
import type { Subject } from './subject.js';

export const TERMS_PATH: Path = [
  'affinity',
  'nodeAffinity',
  'requiredDuringSchedulingIgnoredDuringExecution',
  'nodeSelectorTerms',
];

/** A node label that a pod spec cannot do without, and how to edit it where it stands. */
export interface WantedLabel extends Pick<Requirement, 'key' | 'operator'> {
  readonly values: readonly string[];
  /** Set for a `topologyKey`, which selects no nodes. */
  readonly isTopology?: boolean;
  withKey(key: string): Edit[];
  withValue(index: number, value: string): Edit[];
}

function inNodeSelector({ nodeSelector = {} }: PodSpec): WantedLabel[] {
  return Object.entries(nodeSelector).map(([key, value]) => ({
    key,
    operator: 'In',
    values: [value],
    withKey: (other) => [
      [['nodeSelector', key], undefined],
      [['nodeSelector', other], value],
    ],
    withValue: (_, other) => [[['nodeSelector', key], other]],
  }));
}

function inNodeAffinity(spec: PodSpec): WantedLabel[] {
  return (requiredNodeAffinity(spec)?.nodeSelectorTerms ?? []).flatMap(({ matchExpressions = [] }, term) =>
    matchExpressions.flatMap(({ key, operator, values = [] }, i): WantedLabel[] => {
      if (operator === 'NotIn' || operator === 'DoesNotExist') return [];
      const path = [...TERMS_PATH, term, 'matchExpressions', i];
      const withKey = (other: string): Edit[] => [[[...path, 'key'], other]];
      return [{ key, operator, values, withKey, withValue: (at, other) => [[[...path, 'values', at], other]] }];
    }),
  );
}

function inTopologies({ topologySpreadConstraints = [], affinity }: PodSpec): WantedLabel[] {
  const topology = (key: string, path: Path): WantedLabel => ({
    key,
    operator: 'Exists',
    values: [],
    isTopology: true,
    withKey: (other) => [[[...path, 'topologyKey'], other]],
    withValue: () => [],
  });
  const required = 'requiredDuringSchedulingIgnoredDuringExecution';
  return [
    ...topologySpreadConstraints.flatMap(({ topologyKey, whenUnsatisfiable }, i) =>
      whenUnsatisfiable === 'DoNotSchedule' ? topology(topologyKey, ['topologySpreadConstraints', i]) : [],
    ),
    ...(affinity?.podAffinity?.[required] ?? []).map(({ topologyKey }, i) =>
      topology(topologyKey, ['affinity', 'podAffinity', required, i]),
    ),
  ];
}

export function wantedLabels(spec: PodSpec): WantedLabel[] {
  return [...inNodeSelector(spec), ...inNodeAffinity(spec), ...inTopologies(spec)];
}

/** The wanted labels that no node has. While some term selects a node, the others may well be for other clusters. */
export function unmetLabels({ session: { cluster }, spec, failure }: Subject): WantedLabel[] {
  if (failure === null) return [];
  const unmet = wantedLabels(spec).filter(({ key, operator, values }) => {
    const existing = nodeLabels(cluster).get(key);
    return existing === undefined || (operator === 'In' && !values.some((value) => existing.includes(value)));
  });
  const selectsSome = unmet.length > 0 && cluster.nodes.all.some((node) => selectsNode(spec, node));
  return selectsSome ? unmet.filter(({ isTopology }) => isTopology) : unmet;
}

/** The values that nodes have for each key, the commonest first. */
export const nodeLabels = derived(
  ({ nodes }: Cluster): ReadonlyMap<string, readonly string[]> => {
    const counts = new Map<string, Map<string, number>>();
    for (const { labels } of nodes.all) {
      for (const [key, value] of Object.entries(labels)) {
        const values = getOrCreate(counts, key, () => new Map<string, number>());
        values.set(value, (values.get(value) ?? 0) + 1);
      }
    }
    const commonestFirst = (values: Map<string, number>): string[] =>
      [...values].sort(([a, m], [b, n]) => n - m || compareText(a, b)).map(([value]) => value);
    return new Map([...counts].map(([key, values]) => [key, commonestFirst(values)]));
  },
  ({ nodes }) => nodes.presenceVersion,
);

export function inOtherCase(wanted: string, values: readonly string[]): string | undefined {
  const lower = wanted.toLowerCase();
  return values.includes(wanted) ? undefined : values.find((value) => value.toLowerCase() === lower);
}
