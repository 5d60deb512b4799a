// What several adapters build their pods from.
import type {
  ClaimTemplate,
  Container,
  Labels,
  PersistentVolumeClaimSpec,
  PodAffinity,
  PodAffinityTerm,
  PodSpec,
  PodTemplate,
  Resources,
  SecurityContext,
  Volume,
} from '../kubernetes/index.js';
import type { FieldPath, FieldSource, Stage } from '../model/workload-kinds/origin.js';
import type { PartialTemplate } from './fields.js';

export const TEMPLATE: FieldPath = ['spec', 'template'];
export const POD_SPEC: FieldPath = [...TEMPLATE, 'spec'];
export const MAIN_RESOURCES: FieldPath = [...POD_SPEC, 'containers', 0, 'resources'];

/** The whole new version runs beside the whole old one. */
export const SIDE_BY_SIDE: readonly Stage[] = [{ next: '100%', old: 0 }];

export const UNPRIVILEGED: SecurityContext = { allowPrivilegeEscalation: false, capabilities: { drop: ['ALL'] } };
export const NON_ROOT = { runAsNonRoot: true, seccompProfile: { type: 'RuntimeDefault' } };
/** Meets the restricted level of Pod Security. */
export const RESTRICTED: SecurityContext = { ...UNPRIVILEGED, ...NON_ROOT };

export const scratch = (name: string): Volume => ({ name, emptyDir: {} });

/** Requests with equal limits. */
export const guaranteed = (amounts: Labels): Resources => ({ requests: amounts, limits: amounts });

export function claim(name: string, spec: Partial<PersistentVolumeClaimSpec>): ClaimTemplate {
  return { metadata: { name }, spec: { accessModes: ['ReadWriteOnce'], ...spec } };
}

export const sized = (storage: string): Partial<PersistentVolumeClaimSpec> => ({
  resources: { requests: { storage } },
});

export function preferablyApart(podAffinityTerm: PodAffinityTerm): PodAffinity {
  return { preferredDuringSchedulingIgnoredDuringExecution: [{ weight: 100, podAffinityTerm }] };
}

/** Fields of the pod spec that the resource has, under the same names, at `base`. */
export function sameNames(base: FieldPath, ...names: readonly (keyof PodSpec)[]): FieldSource[] {
  return names.map((name) => [
    [...POD_SPEC, name],
    [...base, name],
  ]);
}

/** The user's container over the operator's, as a strategic merge patch has it. */
export function merged(own: Container, given: Partial<Container> | undefined): Container {
  const side = (name: keyof Resources): Labels => ({ ...own.resources?.[name], ...given?.resources?.[name] });
  const securityContext = { ...own.securityContext, ...given?.securityContext };
  return { ...own, ...given, securityContext, resources: { requests: side('requests'), limits: side('limits') } };
}

/** The user's containers keep their places, so that a fix finds them. A list may leave the only name out. */
export function completed({ metadata, spec }: PartialTemplate, labels: Labels, unnamed = 'main'): PodTemplate {
  const containers = (spec?.containers ?? []).map((container, i, { length }) => ({
    name: length > 1 ? `${unnamed}-${i}` : unnamed,
    ...container,
  }));
  return { metadata: { ...metadata, labels: { ...metadata?.labels, ...labels } }, spec: { ...spec, containers } };
}

export function amend(template: PodTemplate, spec: Partial<PodSpec>): PodTemplate {
  return { ...template, spec: { ...template.spec, ...spec } };
}

export function withContainers(template: PodTemplate, ...added: readonly Container[]): PodTemplate {
  return amend(template, { containers: [...template.spec.containers, ...added] });
}
