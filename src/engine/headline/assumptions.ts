// What a question takes for granted, in words.
import type { z } from 'zod';
import { counted, inWords, listed, number } from '../base/words.js';
import type { change, NodeTarget } from '../contract/changes.js';
import type { patch } from '../contract/fit.js';

/** As it is sent, or as it is stored with its defaults. */
type Change = z.input<typeof change>;
type Patch = z.input<typeof patch>;
type Steps = { readonly [Key in keyof Change]-?: NonNullable<Change[Key]> };

export interface Assuming {
  readonly changes?: readonly Change[];
  readonly patches?: readonly Patch[];
  readonly kubernetesVersion?: string;
  readonly autoscale?: boolean;
  readonly settings?: object;
}

const nodes = ({ node, selector }: NodeTarget): string => node ?? `the nodes with ${selector ?? ''}`;

const workload = ({ kind = 'Deployment', namespace = 'default', name }: Patch['workload']): string =>
  `${kind} ${namespace}/${name}`;

const pairs = (map: Readonly<Record<string, string>> = {}): string[] => Object.entries(map).map((it) => it.join('='));

/** As kubectl spells them, with a minus after what is removed. */
const edits = (set: readonly string[], removed: readonly string[] = []): string =>
  listed([...set, ...removed.map((key) => `${key}-`)]);

const taintsInWords = (taints: Steps['taint']['add'] = []): string[] =>
  taints.map(({ key, value, effect }) => `${key}${value ? `=${value}` : ''}:${effect}`);

const WORDS: { readonly [Key in keyof Steps]: (step: Steps[Key]) => string } = {
  addNodes: ({ count = 1, instanceType, like, pool, labels, taints }) => {
    const marks = [...pairs(labels), ...taintsInWords(taints)];
    return [
      `Add ${counted(count, 'node')}`,
      instanceType && `of ${instanceType}`,
      like && `like ${like}`,
      pool && `to the pool ${pool}`,
      marks.length > 0 && `with ${listed(marks, Infinity)}`,
    ]
      .filter(Boolean)
      .join(' ');
  },
  removeNode: (step) => `Remove ${nodes(step)}`,
  cordon: (step) => `Cordon ${nodes(step)}`,
  uncordon: (step) => `Uncordon ${nodes(step)}`,
  label: (step) => `Label ${nodes(step)}: ${edits(pairs(step.set), step.remove)}`,
  taint: (step) => `Taint ${nodes(step)}: ${edits(taintsInWords(step.add), step.remove)}`,
  setMaxPods: (step) => `Give ${nodes(step)} ${counted(step.maxPods, 'pod slot')}`,
  scale: (step) => `Scale ${workload(step.workload)} to ${counted(step.replicas, 'replica')}`,
  deleteWorkload: (step) => `Delete ${workload(step.workload)}`,
  annotate: (step) =>
    `Annotate ${step.workload ? workload(step.workload) : nodes(step)}: ${edits(pairs(step.set), step.remove)}`,
  setAutoscaler: ({ kind, version, flags = [] }) =>
    ['Set the autoscaler:', kind && inWords(kind), version, ...flags].filter(Boolean).join(' '),
  setPoolBounds: ({ pool, minNodes, maxNodes }) => {
    const bounds = Object.entries({ 'at least': minNodes, 'at most': maxNodes });
    const given = bounds.flatMap(([words, bound]) => (bound === undefined ? [] : `${words} ${number(bound)}`));
    return `Hold the size of the pool ${pool} to ${listed(given)}`;
  },
  apply: () => 'Apply a manifest',
};

function stepInWords<Key extends keyof Steps>(key: Key, fields: Steps[Key]): string {
  return WORDS[key](fields);
}

export function changeInWords(step: Change): string {
  const keys = Object.keys(WORDS) as (keyof Steps)[];
  return keys.flatMap((key) => (step[key] ? stepInWords(key, step[key]) : [])).join('; ');
}

function patchInWords({ workload: target, op, path, value }: Patch): string {
  const edit = op === 'remove' || value === undefined ? `${op} ${path}` : `set ${path} to ${JSON.stringify(value)}`;
  return `In ${workload(target)}, ${edit}`;
}

export function assumptionsOf(request: Assuming): string[] {
  const { changes = [], patches = [], kubernetesVersion, autoscale, settings = {} } = request;
  const tried = Object.keys(settings);
  return [
    ...(kubernetesVersion === undefined ? [] : [`The control plane runs ${kubernetesVersion}`]),
    ...(autoscale === false ? ['No autoscaler acts'] : []),
    ...(tried.length === 0 ? [] : [`Other settings for ${listed(tried)}`]),
    ...changes.map(changeInWords),
    ...patches.map(patchInWords),
  ];
}
