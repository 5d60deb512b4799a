import { groupBy } from '../../base/collections.js';
import type { PodTemplate } from '../../kubernetes/index.js';
import type { Cluster } from '../../model/cluster.js';
import { derived } from '../../model/derived.js';
import { allContainers, isExtendedResource } from '../../model/requests.js';
import type { Aspect, Mutation } from './aspect.js';
import { isResources, isSameFact, scopesOf } from './aspects.js';
import { evidenceOf } from './evidence.js';
import { echoes, isSwitch, marksOf } from './marks.js';
import { type Judgement, Reach } from './reach.js';
import { newestFirst, podsOf, type Witness } from './witness.js';

/** What about a pod sets a rule off, whatever its namespace. */
interface Trigger {
  readonly words: string;
  isIn(pod: PodTemplate): boolean;
}

/** Against this many that lack it, a change to one workload is that workload's own. */
const CROWD = 3;

export function extendedResourcesOf({ spec }: PodTemplate): string[] {
  const names = allContainers(spec).flatMap(({ resources }) =>
    Object.keys({ ...resources?.limits, ...resources?.requests }),
  );
  return [...new Set(names)].filter(isExtendedResource);
}

export const ruleIdOf = ({ aspect, key, to }: Mutation): string => JSON.stringify([aspect.name, key, to]);

/** One change that admission makes, with all the evidence on whom it makes it to. */
export class Rule {
  readonly aspect: Aspect;
  readonly key: string;
  readonly reach: Reach;
  private readonly value: string | undefined;
  private readonly subject: string;
  private knownTrigger: Trigger | null | undefined;

  /** With `overrides`, it has been seen to replace a template's own value. */
  constructor(
    { aspect, key, to }: Mutation,
    private readonly overrides: boolean,
    shown: readonly Witness[],
    namespaces: ReadonlyMap<string, readonly Witness[]>,
  ) {
    [this.aspect, this.key, this.value] = [aspect, key, to];
    this.subject = `${key} ${to ?? ''}`.replace(/"\w+":/g, '');
    const showing = new Set(shown);
    this.reach = new Reach(this.subject, shown, namespaces, (it) => !showing.has(it) && this.isTestedBy(it));
  }

  /** What it would do to a pod that it strikes. */
  changesTo(pod: PodTemplate): Mutation[] {
    const { aspect, key, value: to } = this;
    return scopesOf(aspect, pod).flatMap((scope) => {
      const from = aspect.read(pod, scope).get(key);
      return !isSameFact(aspect, from, to) && (from === undefined || this.overrides)
        ? { aspect, scope, key, from, to }
        : [];
    });
  }

  isTestedBy(witness: Witness): boolean {
    const { aspect } = this;
    if (!witness.canShow(aspect) || (isResources(aspect) && witness.isTuned)) return false;
    return this.changesTo(witness.template).length > 0;
  }

  get trigger(): Trigger | null {
    if (this.knownTrigger === undefined) this.knownTrigger = this.resourceTrigger() ?? this.labelTrigger();
    return this.knownTrigger;
  }

  byTrigger(pod: PodTemplate, namespace: string): Judgement | null {
    const { trigger, reach } = this;
    if (!trigger?.isIn(pod)) return null;
    const spared = reach.lackingIn(namespace).filter(({ template }) => trigger.isIn(template));
    const strikes = spared.length <= reach.shownIn(namespace).length;
    const doubt = spared.length > 0 ? `${podsOf(spared)} did not get it` : null;
    return { strikes, reach: trigger.words, shown: reach.shown, doubt };
  }

  /**
   * By the other workloads of the namespace. Where they differ, a label that they share decides, and else most of
   * them.
   */
  byNeighbours(pod: PodTemplate, namespace: string): Judgement | null {
    const [shown, lacking] = [this.reach.shownIn(namespace), this.reach.lackingIn(namespace)];
    if (shown.length === 0) return null;
    if (lacking.length === 0) return { strikes: true, reach: 'in its namespace', shown, doubt: null };
    const own = marksOf(pod.metadata);
    const isAlike = separating(shown, lacking, ({ metadata }) => marksOf(metadata)).some((mark) => own.includes(mark));
    if (!isAlike && shown.length === 1 && lacking.length >= CROWD) return null;
    const [newest] = [...shown, ...lacking].sort(newestFirst);
    const isUsual = shown.length === lacking.length ? shown.some((it) => it === newest) : shown.length > lacking.length;
    return {
      strikes: isAlike || isUsual,
      reach: 'in its namespace',
      shown,
      doubt: `${podsOf(lacking)} did not get it`,
    };
  }

  /** For a pod that shares only an extended resource with those that show the rule. */
  byResourceAlone(pod: PodTemplate): Judgement | null {
    const own = extendedResourcesOf(pod);
    const shared = separating(this.reach.shown, [], extendedResourcesOf).find((name) => own.includes(name));
    if (shared === undefined) return null;
    const doubt = 'the rule may go by their namespace, and not by the resource';
    return { strikes: false, reach: `that request ${shared}`, shown: this.reach.shown, doubt };
  }

  private get neighboursLacking(): Witness[] {
    return this.reach.homes.flatMap((name) => this.reach.lackingIn(name));
  }

  private resourceTrigger(): Trigger | null {
    const { shown, homes } = this.reach;
    const common = separating(shown, [], extendedResourcesOf);
    if (common.length === 0) return null;
    const lacking = this.neighboursLacking;
    const name =
      common.find((it) => echoes(it, this.subject)) ??
      (lacking.length > 0 || homes.length > 1 ? separating(shown, lacking, extendedResourcesOf)[0] : undefined);
    if (name === undefined) return null;
    return { words: `that request ${name}`, isIn: (pod) => extendedResourcesOf(pod).includes(name) };
  }

  /** One workload differs from its neighbours in many labels, so it takes two, or a telling label, to name one. */
  private labelTrigger(): Trigger | null {
    const [{ shown }, lacking] = [this.reach, this.neighboursLacking];
    if (lacking.length === 0) return null;
    const marks = separating(shown, lacking, ({ metadata }) => marksOf(metadata));
    const mark =
      marks.find((it) => isSwitch(it) || echoes(it, this.subject)) ?? (shown.length > 1 ? marks[0] : undefined);
    if (mark === undefined) return null;
    return { words: `labelled ${mark}`, isIn: ({ metadata }) => marksOf(metadata).includes(mark) };
  }
}

/** The traits that all of `shown` have, and none of `lacking`. */
function separating(
  shown: readonly Witness[],
  lacking: readonly Witness[],
  traitsOf: (template: PodTemplate) => string[],
): string[] {
  const has = ({ template }: Witness, trait: string): boolean => traitsOf(template).includes(trait);
  return (shown[0] ? traitsOf(shown[0].template) : []).filter(
    (trait) => shown.every((it) => has(it, trait)) && !lacking.some((it) => has(it, trait)),
  );
}

/**
 * The changes that may hold for other workloads too, by id. An amount that replaces one workload's own is its alone.
 */
export const rulesOf = derived((cluster: Cluster): ReadonlyMap<string, Rule> => {
  const { witnesses, namespaces } = evidenceOf(cluster);
  const sightings = witnesses.flatMap((witness) =>
    witness.mutations
      .filter(({ aspect }) => !(isResources(aspect) && witness.isTuned))
      .map((mutation) => ({ witness, mutation })),
  );
  const rules = new Map<string, Rule>();
  for (const [id, group] of groupBy(sightings, ({ mutation }) => ruleIdOf(mutation))) {
    const shown = [...new Set(group.map(({ witness }) => witness))];
    const overrides = group.some(({ mutation }) => mutation.from !== undefined);
    const mutation = group[0]?.mutation;
    if (mutation === undefined || (isResources(mutation.aspect) && overrides && shown.length === 1)) continue;
    rules.set(id, new Rule(mutation, overrides, shown, namespaces));
  }
  return rules;
});
