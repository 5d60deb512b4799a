import type { InjectedContainer } from '../contract/fit.js';
import type { SidecarOverride } from '../contract/question.js';
import type { Container, PodTemplate } from '../kubernetes/index.js';
import { firstBy, groupBy } from '../base/collections.js';
import { allContainers } from '../model/requests.js';
import { isTarget } from '../model/workload-table.js';
import type { Controller, Injection, Workload } from '../model/workload.js';
import { type AdmissionContext, type AdmissionStep, withSpec } from './step.js';

export interface Sidecars extends Injection {
  readonly source: InjectedContainer['source'];
}

/** Labels and annotations by which a template asks for an injector, or turns one off. */
const SWITCH = /(^|[./-])inject(ion)?$|^dapr\.io\/enabled$/;
const OFF = /=(false|disabled|no|off)$/;

function switchesOf({ metadata, spec }: PodTemplate): string[] {
  const set = Object.entries({ ...metadata?.annotations, ...metadata?.labels }).filter(([key]) => SWITCH.test(key));
  // Meshes leave pods on the host's network alone.
  return [...set.map(([key, value]) => `${key}=${value}`).sort(), ...(spec.hostNetwork ? ['hostNetwork=off'] : [])];
}

/** The newest controller whose pods show what webhooks do to a template with these switches. */
function witnessIn({ controllers }: Workload, switches: string): Controller | undefined {
  return controllers.findLast(({ injected }) => injected && switchesOf(injected.template).join() === switches);
}

function namesOf({ injected }: Controller): string {
  return [...(injected?.initContainers ?? []), ...(injected?.containers ?? [])].map(({ name }) => name).join();
}

/** What at least half of the namespace's workloads with these switches get; null if it has none. */
function commonInjection({ cluster, namespace }: AdmissionContext, switches: string): Injection | null {
  const witnesses = cluster.workloads.inNamespace(namespace).flatMap((workload) => witnessIn(workload, switches) ?? []);
  const groups = [...groupBy(witnesses, namesOf)].filter(([, group]) => 2 * group.length >= witnesses.length);
  const [, common = []] = firstBy(groups, ([a], [b]) => b.length - a.length) ?? [];
  return firstBy(common, (a, b) => (b.sample?.createdAt ?? 0) - (a.sample?.createdAt ?? 0))?.injected ?? null;
}

function overrideFor({ sidecars, workload, namespace }: AdmissionContext): SidecarOverride | undefined {
  const applicable = sidecars.filter(
    (it) => (it.namespace ?? namespace) === namespace && (!it.workload || isTarget(it.workload, workload.ref)),
  );
  return applicable.find((it) => it.workload) ?? applicable.find((it) => it.namespace) ?? applicable[0];
}

function expectedInjection(template: PodTemplate, context: AdmissionContext): Sidecars | null {
  const override = overrideFor(context);
  if (override) {
    const toContainer = ({ name, requests, limits }: SidecarOverride['containers'][number]): Container => ({
      name,
      resources: { requests, limits },
    });
    return { source: 'REQUEST', initContainers: [], containers: override.containers.map(toContainer) };
  }
  const switches = switchesOf(template);
  const own = witnessIn(context.workload, switches.join())?.injected;
  if (own) return { ...own, source: 'WORKLOAD' };
  const mayFollowDefault = switches.length > 0 && !switches.some((it) => OFF.test(it));
  const common = commonInjection(context, switches.join()) ?? (mayFollowDefault ? commonInjection(context, '') : null);
  return common && { ...common, source: 'NAMESPACE' };
}

/** The containers that webhooks will add: as the caller says, else as the workload's pods show, else the namespace's. */
export function sidecarsFor(template: PodTemplate, context: AdmissionContext): Sidecars | null {
  const expected = expectedInjection(template, context);
  if (expected === null) return null;
  const declared = new Set(allContainers(template.spec).map(({ name }) => name));
  const isNew = ({ name }: Container): boolean => !declared.has(name);
  const [containers, initContainers] = [expected.containers.filter(isNew), expected.initContainers.filter(isNew)];
  return containers.length + initContainers.length > 0 ? { source: expected.source, containers, initContainers } : null;
}

export function inject({ containers, initContainers }: Injection): AdmissionStep {
  return (pod) =>
    withSpec(pod, {
      containers: [...pod.spec.containers, ...containers],
      initContainers: [...initContainers, ...(pod.spec.initContainers ?? [])],
    });
}
