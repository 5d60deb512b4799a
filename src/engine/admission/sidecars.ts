import type { InjectedContainer } from '../contract/fit.js';
import type { SidecarOverride } from '../contract/question.js';
import type { Container, PodTemplate, SecurityContext } from '../kubernetes/index.js';
import { firstBy, getOrCreate, groupBy } from '../base/collections.js';
import type { Cluster } from '../model/cluster.js';
import { derived } from '../model/derived.js';
import { allContainers } from '../model/requests.js';
import { isTarget } from '../model/workload-table.js';
import { describeWorkload } from '../model/workload.js';
import { evidenceOf } from './learned/evidence.js';
import { isOff, isSwitch, marksOf, namespaceMarks } from './learned/marks.js';
import { type Judgement, Reach } from './learned/reach.js';
import { type Injection, newestFirst, podsOf, type Witness } from './learned/witness.js';
import { type AdmissionContext, type AdmissionStep, withSpec } from './step.js';

export interface Sidecars extends Injection {
  readonly source: InjectedContainer['source'];
}

/** A caller states a sidecar's size alone, so Pod Security is not to hold its silence against it. */
const HARMLESS: SecurityContext = {
  allowPrivilegeEscalation: false,
  capabilities: { drop: ['ALL'] },
  runAsNonRoot: true,
  seccompProfile: { type: 'RuntimeDefault' },
};

/** Meshes leave pods on the host's network alone. */
function switchesOf({ metadata, spec }: PodTemplate): string[] {
  return [...marksOf(metadata).filter(isSwitch), ...(spec.hostNetwork ? ['hostNetwork=off'] : [])];
}

const namesIn = ({ initContainers, containers }: Injection): string =>
  [...initContainers, ...containers].map(({ name }) => name).join(', ');

const reaches = derived(() => new Map<string, Reach[]>());

/** For each set of sidecars that templates with these switches got, who got it and who did not. */
function reachesFor(cluster: Cluster, switches: string): Reach[] {
  return getOrCreate(reaches(cluster), switches, () => {
    const { witnesses, namespaces } = evidenceOf(cluster);
    const alike = new Set(witnesses.filter(({ template }) => switchesOf(template).join() === switches));
    return [...groupBy(alike, ({ injection }) => namesIn(injection))].flatMap(([names, shown]) => {
      const lacks = (it: Witness): boolean => alike.has(it) && namesIn(it.injection) !== names;
      return names === '' ? [] : new Reach(names, shown.sort(newestFirst), namespaces, lacks);
    });
  });
}

/** What at least half of the namespace's workloads get. Undefined where it has none to go by. */
function byNeighbours(candidates: readonly Reach[], namespace: string): Judgement | null | undefined {
  const best = firstBy(candidates, (a, b) => b.shownIn(namespace).length - a.shownIn(namespace).length);
  const [shown, lacking] = [best?.shownIn(namespace) ?? [], best?.lackingIn(namespace) ?? []];
  if (shown.length === 0) return lacking.length === 0 ? undefined : null;
  const doubt = lacking.length > 0 ? `${podsOf(lacking)} did not get the same` : null;
  return { strikes: shown.length >= lacking.length, reach: 'in its namespace', shown, doubt };
}

function byOtherWorkloads(template: PodTemplate, context: AdmissionContext): Judgement | null {
  const { cluster, namespace } = context;
  const switches = switchesOf(template);
  const alike = reachesFor(cluster, switches.join());
  const asks = switches.length > 0 && !switches.some(isOff);
  const usual = asks ? reachesFor(cluster, '') : [];
  const near = byNeighbours(alike, namespace);
  if (near) return near;

  const marks = namespaceMarks(cluster.objects.get('Namespace', namespace));
  const [asked] = near === undefined && asks ? alike : [];
  if (asked) return { strikes: true, reach: `with ${switches.join(', ')}`, shown: asked.shown, doubt: null };
  if (near === null) return null;
  const far = [...alike, ...usual].flatMap((reach) => reach.byNamespaceMarks(marks) ?? reach.byCluster() ?? []);
  return byNeighbours(usual, namespace) ?? far[0] ?? null;
}

/** For a namespace whose pods have no sidecars: one whose switch is new gets them, and one that had it may. */
function byNamespaceSwitch(template: PodTemplate, { cluster, namespace }: AdmissionContext): Judgement | null {
  const marks = namespaceMarks(cluster.objects.get('Namespace', namespace)).filter(isSwitch);
  if (marks.length === 0) return null;
  const [found] = reachesFor(cluster, switchesOf(template).join()).flatMap((it) => it.byNamespaceMarks(marks) ?? []);
  const [neighbour] = evidenceOf(cluster).inNamespace(namespace);
  if (!found || !neighbour) return null;
  const isNew = !marks.every((mark) => namespaceMarks(neighbour.home.object).includes(mark));
  return isNew
    ? found
    : { ...found, doubt: 'some pods here have none, perhaps because they are older than that label' };
}

function isSwitchedOff(own: Witness | undefined, { cluster, namespace }: AdmissionContext): boolean {
  const home = (own ?? evidenceOf(cluster).inNamespace(namespace)[0])?.home;
  const onIn = (marks: readonly string[]): boolean => marks.some((mark) => isSwitch(mark) && !isOff(mark));
  return onIn(namespaceMarks(home?.object)) && !onIn(namespaceMarks(cluster.objects.get('Namespace', namespace)));
}

/** As the workload's own pods show, else its namespace's, else those of namespaces with the same switch. */
function judge(template: PodTemplate, context: AdmissionContext): (Judgement & Pick<Sidecars, 'source'>) | null {
  const switches = switchesOf(template).join();
  const own = evidenceOf(context.cluster)
    .of(context.workload)
    .findLast((witness) => switchesOf(witness.template).join() === switches);
  if (switches === '' && isSwitchedOff(own, context)) return null;
  if (own && namesIn(own.injection) !== '') {
    return { source: 'WORKLOAD', strikes: true, reach: 'of this workload', shown: [own], doubt: null };
  }
  const others = own ? null : byOtherWorkloads(template, context);
  const found = others?.strikes ? others : (byNamespaceSwitch(template, context) ?? others);
  return found && { ...found, source: 'NAMESPACE' };
}

function overrideFor({ sidecars, workload, namespace }: AdmissionContext): Sidecars | undefined {
  const applicable = sidecars.filter(
    (it) => (it.namespace ?? namespace) === namespace && (!it.workload || isTarget(it.workload, workload.ref)),
  );
  const override = applicable.find((it) => it.workload) ?? applicable.find((it) => it.namespace) ?? applicable[0];
  const toContainer = ({ name, requests, limits }: SidecarOverride['containers'][number]): Container => ({
    name,
    resources: { requests, limits },
    securityContext: HARMLESS,
  });
  return override && { source: 'REQUEST', initContainers: [], containers: override.containers.map(toContainer) };
}

function withoutDeclared({ source, ...injection }: Sidecars, { spec }: PodTemplate): Sidecars | null {
  const declared = new Set(allContainers(spec).map(({ name }) => name));
  const isNew = ({ name }: Container): boolean => !declared.has(name);
  const [containers, initContainers] = [injection.containers.filter(isNew), injection.initContainers.filter(isNew)];
  return containers.length + initContainers.length > 0 ? { source, containers, initContainers } : null;
}

/**
 * The containers that webhooks will add, as the caller says or else as live pods show. It says which pods those are.
 */
export function sidecarsFor(template: PodTemplate, context: AdmissionContext): Sidecars | null {
  const override = overrideFor(context);
  if (override) return withoutDeclared(override, template);
  const judgement = judge(template, context);
  const injection = judgement?.shown[0]?.injection;
  const sidecars = injection && withoutDeclared({ ...injection, source: judgement.source }, template);
  if (!sidecars) return null;

  const { strikes, reach, shown, doubt } = judgement;
  const subject = describeWorkload(context.workload.ref);
  const seen = `Pods ${reach} (${podsOf(shown)}) have containers that no template shows: ${namesIn(sidecars)}.`;
  const outcome = `Its new pods ${strikes ? 'get them too' : 'are taken not to get them'}`;
  const advice = 'Set "sidecars" to override this.';
  if (strikes) context.warnings.add('SIDECARS_ASSUMED', subject, `${seen} ${outcome}. ${advice}`, 'INFO');
  if (doubt)
    context.warnings.add('SIDECAR_EVIDENCE_CONFLICTS', subject, `${seen} ${outcome}, though ${doubt}. ${advice}`);
  return strikes ? sidecars : null;
}

/** Stands for the injectors among k8s.io/apiserver/pkg/admission/plugin/webhook/mutating. */
export const injectSidecars: AdmissionStep = (pod, context) => {
  const sidecars = sidecarsFor(context.written ?? pod, context);
  if (sidecars === null) return pod;
  return withSpec(pod, {
    containers: [...pod.spec.containers, ...sidecars.containers],
    initContainers: [...sidecars.initContainers, ...(pod.spec.initContainers ?? [])],
  });
};
