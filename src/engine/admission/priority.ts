import type { PriorityClass } from '../kubernetes/index.js';
import { firstBy } from '../base/collections.js';
import { warnIfUnknown } from '../model/warnings.js';
import { liveSpecWhere } from './live-specs.js';
import { type AdmissionContext, type AdmissionStep, forbidden, withSpec } from './step.js';

type Priority = Pick<PriorityClass, 'value' | 'preemptionPolicy'> & { readonly name?: string };

const BUILT_IN: ReadonlyMap<string, number> = new Map([
  ['system-cluster-critical', 2_000_000_000],
  ['system-node-critical', 2_000_001_000],
]);

function namedClass(name: string, context: AdmissionContext): Priority | undefined {
  const { cluster } = context;
  const listed = cluster.objects.get('PriorityClass', name);
  if (listed) return { ...listed, name };
  if (BUILT_IN.has(name)) return { name, value: BUILT_IN.get(name) };
  if (!cluster.leftOut.has('PriorityClass')) return undefined;
  warnIfUnknown(context, 'PriorityClass', "a class's priority is that of its pods, or 0 if it has none");
  const live = liveSpecWhere(cluster, ({ priorityClassName }) => priorityClassName === name);
  return { name, value: live?.priority, preemptionPolicy: live?.preemptionPolicy };
}

function defaultClass({ cluster }: AdmissionContext): Priority {
  const defaults = cluster.objects.list('PriorityClass').filter(({ globalDefault }) => globalDefault);
  const lowest = firstBy(defaults, (a, b) => (a.value ?? 0) - (b.value ?? 0));
  return { ...lowest, name: lowest?.metadata.name };
}

/**
 * Resolves the named class, or the global default, into a priority and a preemption policy.
 * Mirrors plugin/pkg/admission/priority/admission.go.
 */
export const applyPriority: AdmissionStep = (pod, context) => {
  const { priorityClassName, priority, preemptionPolicy } = pod.spec;
  const found = priorityClassName ? namedClass(priorityClassName, context) : defaultClass(context);
  if (found === undefined) return forbidden(`no PriorityClass with name ${priorityClassName ?? ''} was found`);

  const { name, value = 0, preemptionPolicy: policy = 'PreemptLowerPriority' } = found;
  const mustNotGive = (field: string, given: number | string, computed: number | string): string =>
    `the ${field} (${given}) must not be provided in pod spec; ` +
    `priority admission controller computed ${computed} from the given PriorityClass name`;
  if (priority !== undefined && priority !== value)
    return forbidden(mustNotGive('integer value of priority', priority, value));
  if (preemptionPolicy !== undefined && preemptionPolicy !== policy) {
    return forbidden(mustNotGive('string value of PreemptionPolicy', preemptionPolicy, policy));
  }
  return withSpec(pod, { priorityClassName: name, priority: value, preemptionPolicy: policy });
};
