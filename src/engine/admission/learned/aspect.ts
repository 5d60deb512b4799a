import type { PodTemplate } from '../../kubernetes/index.js';

export type Facts = ReadonlyMap<string, string>;
export const NO_FACTS: Facts = new Map();
export const WHOLE_POD = '';

/**
 * A part of a pod that admission may change, as facts by key. Two pods are compared key by key, and a difference is
 * written into a third.
 *
 *     nodeSelector: {pool: tenant}      'pool' → 'tenant'
 *     tolerations: [{key: gpu}]         '{"key":"gpu"}' → the same text, since a list's items have no name
 */
export interface Aspect {
  readonly name: string;
  /** Whether each container has facts of its own. A `scope` is then a container's name, and otherwise `WHOLE_POD`. */
  readonly perContainer?: true;
  /** What `read` goes by. Nearly always the two are plainly the same, and then neither is read. */
  partOf(pod: PodTemplate, scope: string): unknown;
  read(pod: PodTemplate, scope: string): Facts;
  /** Undefined removes the fact. */
  write(pod: PodTemplate, scope: string, key: string, value: string | undefined): PodTemplate;
  describe(key: string, value: string): string;
}

/** One difference between a template and a pod that was made from it. */
export interface Mutation {
  readonly aspect: Aspect;
  readonly scope: string;
  readonly key: string;
  readonly from: string | undefined;
  readonly to: string | undefined;
}

export function describeMutation({ aspect, scope, key, from = '', to }: Mutation): string {
  const change = to === undefined ? `the removal of ${aspect.describe(key, from)}` : aspect.describe(key, to);
  return scope === WHOLE_POD ? change : `${change} in "${scope}"`;
}

export function withFact<Value>(
  record: Readonly<Record<string, Value>> | undefined,
  key: string,
  value: Value | undefined,
): Record<string, Value> {
  const others = Object.entries(record ?? {}).filter(([name]) => name !== key);
  return Object.fromEntries(value === undefined ? others : [...others, [key, value]]);
}

/** An aspect that is a list, whose items are told apart by all that they hold. */
export function listAspect<Item>(options: {
  readonly name: string;
  readonly itemsOf: (pod: PodTemplate) => readonly Item[] | undefined;
  readonly withItems: (pod: PodTemplate, items: Item[]) => PodTemplate;
  readonly spell: (item: Item, pod: PodTemplate) => string;
  readonly parse?: (text: string, pod: PodTemplate) => Item;
  readonly describe: (item: Item) => string;
}): Aspect {
  const { name, itemsOf, withItems, spell, parse = (text) => JSON.parse(text) as Item, describe } = options;
  return {
    name,
    partOf: itemsOf,
    read(pod) {
      const texts = itemsOf(pod)?.map((item) => spell(item, pod));
      return texts ? new Map(texts.map((text) => [text, text])) : NO_FACTS;
    },
    write(pod, _, key, value) {
      const others = (itemsOf(pod) ?? []).filter((item) => spell(item, pod) !== key);
      return withItems(pod, value === undefined ? others : [...others, parse(value, pod)]);
    },
    describe: (key) => describe(JSON.parse(key) as Item),
  };
}
