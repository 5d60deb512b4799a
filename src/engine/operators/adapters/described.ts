import type { WorkloadKindSettings } from '../../contract/workload-kinds.js';
import { groupOf, type OwnerReference } from '../../kubernetes/index.js';
import { partName } from '../../model/workload-kinds/operators.js';
import type { GroupKind } from '../../model/workload-kinds/workload-kind.js';
import { templateOf, type Workload } from '../../model/workload.js';
import type { Adapter, Gap, PodGroup } from '../adapter.js';
import type { Fields, Leaves } from '../fields.js';
import { completed, POD_SPEC, TEMPLATE } from '../parts.js';

/** Of `spec.a.b` or `.spec.a.b`, the steps below `spec`. */
const stepsOf = (path: string): string[] => path.replace(/^\./, '').split('.').slice(1);

function valueAt(spec: unknown, path: string): unknown {
  const field = (at: unknown, step: string): unknown =>
    at instanceof Object && Object.hasOwn(at, step) ? Reflect.get(at, step) : undefined;
  return stepsOf(path).reduce(field, spec);
}

function withLeaf(fields: Fields | undefined, [step, ...rest]: readonly string[], leaf: keyof Leaves): Fields {
  if (step === undefined) return leaf;
  const known = new Map(typeof fields === 'object' ? Object.entries<Fields>(fields) : []);
  return Object.fromEntries(known.set(step, withLeaf(known.get(step), rest, leaf)));
}

function groupFor(described: WorkloadKindSettings, resource: string, spec: unknown): PodGroup | Gap {
  const { group, kind, part, templatePath, replicasPath } = described;
  const given = valueAt(spec, templatePath) as Leaves['templateOrSpec'] | undefined;
  const isSpec = given !== undefined && 'containers' in given;
  const template = completed(isSpec ? { spec: given } : ((given as Leaves['partialTemplate'] | undefined) ?? {}), {});
  if (template.spec.containers.length === 0) return `it has no containers at ${templatePath}`;
  const replicas = replicasPath === undefined ? undefined : valueAt(spec, replicasPath);
  const name = part === undefined ? resource : partName(resource, part);
  const isOurs = (owner: OwnerReference): boolean =>
    owner.kind === kind && owner.name === resource && groupOf(owner.apiVersion) === group;
  const names = new Set(template.spec.containers.map((it) => it.name));
  const isLive = ({ object }: Workload): boolean =>
    object?.metadata.ownerReferences?.some(isOurs) === true &&
    templateOf(object).spec.containers.some((it) => names.has(it.name));
  return {
    owner: { group, kind },
    name,
    kind: 'ReplicaSet',
    spec: { replicas: typeof replicas === 'number' ? replicas : 1, template },
    recreates: true,
    isLive,
    paths: [[isSpec ? POD_SPEC : TEMPLATE, ['spec', ...stepsOf(templatePath)]]],
  };
}

/** For a kind that the settings describe, in one entry for each sort of pod. */
export function describedAdapter({ group, kind }: GroupKind, parts: readonly WorkloadKindSettings[]): Adapter {
  const fields = parts.reduce<Fields>((known, { templatePath, replicasPath }) => {
    const counted = replicasPath === undefined ? known : withLeaf(known, stepsOf(replicasPath), 'count');
    return withLeaf(counted, stepsOf(templatePath), 'templateOrSpec');
  }, {});
  return { group, kind, fields, podsOf: ({ metadata, spec }) => parts.map((it) => groupFor(it, metadata.name, spec)) };
}
