import { groupBy } from '../../base/collections.js';
import { milli } from '../../base/quantity.js';
import { listed } from '../../base/words.js';
import type { PodTemplate } from '../../kubernetes/index.js';
import { describeWorkload } from '../../model/workload.js';
import { enforcedLevel } from '../pod-security/pod-security.js';
import type { AdmissionContext, AdmissionStep } from '../step.js';
import { type Aspect, describeMutation, type Mutation, WHOLE_POD } from './aspect.js';
import { isResources, isSameFact, isSecurity, scopesOf, spellToleration, tolerations } from './aspects.js';
import { evidenceOf } from './evidence.js';
import { namespaceMarks } from './marks.js';
import type { Judgement } from './reach.js';
import { extendedResourcesOf, type Rule, ruleIdOf, rulesOf } from './rule.js';
import { podsOf, type Witness } from './witness.js';

/** A change, and whether the next pod gets it. */
interface Forecast extends Judgement {
  readonly mutation: Mutation;
}

const OWN = 'of this workload';
const MOST_NAMED = 6;

const slotOf = ({ aspect, scope, key }: Mutation): string => `${aspect.name} ${scope} ${key}`;

/** Gives a pod what webhooks gave live ones. It stands for k8s.io/apiserver/pkg/admission/plugin/webhook/mutating. */
export const applyLearnedMutations: AdmissionStep = (pod, context) => {
  const own = evidenceOf(context.cluster).of(context.workload).at(-1);
  const forecasts = [...(own ? fromOwnPods(pod, own, context) : []), ...fromOtherPods(pod, own, context)];
  if (forecasts.length === 0) return pod;
  const relevant = forecasts.filter(({ mutation }) => matters(mutation.aspect, context));
  // Of two changes to one field, the workload's own holds, and else the one that is not in doubt.
  const bySlot = groupBy(
    relevant.filter(({ strikes }) => strikes),
    ({ mutation }) => slotOf(mutation),
  );
  const applied = [...bySlot.values()].flatMap(
    (rivals) => rivals.find(({ reach, doubt }) => reach === OWN || doubt === null) ?? rivals.slice(0, 1),
  );
  report(applied, relevant, context);
  return applied.reduce(
    (result, { mutation: { aspect, scope, key, to } }) => aspect.write(result, scope, key, to),
    pod,
  );
};

/** A security context bears on placement only where something checks it. */
function matters(aspect: Aspect, { cluster: { objects }, namespace }: AdmissionContext): boolean {
  if (!isSecurity(aspect)) return true;
  return enforcedLevel(objects.namespaceLabels(namespace)) !== null || objects.has('ValidatingAdmissionPolicyBinding');
}

function fromOwnPods(pod: PodTemplate, own: Witness, { cluster }: AdmissionContext): Forecast[] {
  const forecast = (mutation: Mutation, strikes: boolean, doubt: string | null): Forecast => ({
    mutation,
    strikes,
    doubt,
    reach: OWN,
    shown: [own],
  });
  const dissent = dissentAmong(own);
  const learned = own.mutations.flatMap((mutation) => {
    const { aspect, scope, key, from, to } = mutation;
    if (!scopesOf(aspect, pod).includes(scope)) return [];
    const trigger = rulesOf(cluster).get(ruleIdOf(mutation))?.trigger;
    const written = aspect.read(pod, scope).get(key);
    if ((trigger && !trigger.isIn(pod)) || isSameFact(aspect, written, to)) return [];
    if (isSameFact(aspect, written, from) || (isResources(aspect) && own.isTuned)) {
      return forecast(mutation, true, dissent.lacks(mutation));
    }
    // What filled a gap leaves a given amount alone.
    if (from === undefined && (isResources(aspect) || isSecurity(aspect))) return [];
    const strikes = isResources(aspect) ? milli(to) > milli(written) : from !== undefined;
    return forecast(
      mutation,
      strikes,
      `the template now says ${written ?? 'nothing'}, which admission may or may not replace`,
    );
  });
  return [
    ...learned,
    ...own.doubtful.map((it) => forecast(it, false, 'the pod or its template may have been edited since')),
    ...dissent.extras.map(({ mutation, id }) => ({
      ...forecast(mutation, false, `${id} has it and the newer ${own.pod.id} does not`),
      shown: [],
    })),
  ];
}

/** How the controller's other pods differ from its newest. */
function dissentAmong(own: Witness): {
  lacks: (mutation: Mutation) => string | null;
  extras: { mutation: Mutation; id: string }[];
} {
  const others = own.others.map((pod) => ({ id: pod.id, mutations: own.mutationsOf(pod) }));
  const known = new Set([...own.mutations, ...own.doubtful].map(slotOf));
  const extras = others.flatMap(({ id, mutations }) => mutations.map((mutation) => ({ mutation, id })));
  return {
    lacks(mutation) {
      const isSame = (it: Mutation): boolean =>
        slotOf(it) === slotOf(mutation) && isSameFact(it.aspect, it.to, mutation.to);
      const other = others.find(({ mutations }) => !mutations.some(isSame));
      return other ? `the older ${other.id} did not get it` : null;
    },
    extras: [...groupBy(extras, ({ mutation }) => slotOf(mutation))].flatMap(([slot, same]) =>
      known.has(slot) ? [] : same.slice(0, 1),
    ),
  };
}

function fromOtherPods(pod: PodTemplate, own: Witness | undefined, context: AdmissionContext): Forecast[] {
  const rules = rulesOf(context.cluster);
  if (rules.size === 0) return [];
  const decided = new Set(own?.mutations.map(ruleIdOf));
  const forecasts = [...rules].flatMap(([id, rule]) => {
    const changes = decided.has(id) || !matters(rule.aspect, context) ? [] : rule.changesTo(pod);
    const judgement = changes.length > 0 ? judge(rule, pod, own, context) : null;
    return judgement ? changes.map((mutation) => ({ ...judgement, mutation })) : [];
  });
  return [...forecasts, ...resourceTolerations(pod, own, rules)];
}

/** The nearest evidence decides: the workload's own pods, then its namespace's, then those of namespaces like it. */
function judge(rule: Rule, pod: PodTemplate, own: Witness | undefined, context: AdmissionContext): Judgement | null {
  const { cluster, namespace } = context;
  const { trigger, reach } = rule;
  const isSpared = own !== undefined && rule.isTestedBy(own);
  if (trigger) return isSpared && trigger.isIn(own.template) ? null : rule.byTrigger(pod, namespace);

  const marks = namespaceMarks(cluster.objects.get('Namespace', namespace));
  const [neighbour] = evidenceOf(cluster).inNamespace(namespace);
  if (reach.shownIn(namespace).length > 0) return isSpared ? reach.sinceThen(own) : rule.byNeighbours(pod, namespace);
  if (reach.lackingIn(namespace).length === 0) {
    return reach.byNamespaceMarks(marks) ?? reach.byCluster() ?? rule.byResourceAlone(pod);
  }
  // Its pods were spared under the labels that it had then.
  const former = namespaceMarks(neighbour?.home.object);
  return reach.byNamespaceMarks(marks.filter((mark) => !former.includes(mark)));
}

/**
 * One pod that was given the toleration of its extended resource shows that every pod is, for every such resource.
 * Mirrors plugin/pkg/admission/extendedresourcetoleration/admission.go.
 */
function resourceTolerations(pod: PodTemplate, own: Witness | undefined, rules: ReadonlyMap<string, Rule>): Forecast[] {
  const asked = extendedResourcesOf(pod).filter((name) => !own || !extendedResourcesOf(own.template).includes(name));
  const tolerationOf = (key: string): string => spellToleration({ key, operator: 'Exists', effect: 'NoSchedule' });
  const isPlugin = ({ key, reach: { shown } }: Rule): boolean =>
    shown.some(({ template }) => extendedResourcesOf(template).some((name) => tolerationOf(name) === key));
  const shown = asked.length > 0 ? [...rules.values()].find(isPlugin)?.reach.shown : undefined;
  if (shown === undefined) return [];
  return asked.flatMap((name) => {
    const key = tolerationOf(name);
    const mutation = { aspect: tolerations, scope: WHOLE_POD, key, from: undefined, to: key };
    if (rules.has(ruleIdOf(mutation)) || tolerations.read(pod, WHOLE_POD).has(key)) return [];
    return { mutation, strikes: true, reach: 'that request an extended resource', shown, doubt: null };
  });
}

function report(
  applied: readonly Forecast[],
  all: readonly Forecast[],
  { warnings, workload }: AdmissionContext,
): void {
  const subject = describeWorkload(workload.ref);
  const changesIn = (forecasts: readonly Forecast[]): string =>
    listed(
      forecasts.map(({ mutation }) => describeMutation(mutation)),
      MOST_NAMED,
    );
  const sourceOf = ({ reach, shown }: Forecast): string =>
    `pods ${reach}${shown.length > 0 ? ` (${podsOf(shown)})` : ''}`;

  const lessons = [...groupBy(applied, sourceOf)].map(
    ([source, same]) => `Admission gave ${source} ${changesIn(same)}.`,
  );
  if (lessons.length > 0) {
    warnings.add('ADMISSION_LEARNED', subject, `${lessons.join(' ')} Its new pods get the same.`, 'INFO');
  }
  const doubts = groupBy(
    all.filter(({ doubt }) => doubt !== null),
    (it) => `on ${sourceOf(it)}, but ${it.doubt ?? ''}. It is ${applied.includes(it) ? '' : 'not '}applied.`,
  );
  const conflicts = [...doubts]
    .slice(0, MOST_NAMED)
    .map(([outcome, same]) => `Admission seems to set ${changesIn(same)} ${outcome}`);
  if (conflicts.length > 0) warnings.add('ADMISSION_EVIDENCE_CONFLICTS', subject, conflicts.join(' '));
}
