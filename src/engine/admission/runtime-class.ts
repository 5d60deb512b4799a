import type { ResourceList, RuntimeClass } from '../kubernetes/index.js';
import { labelOf } from '../kubernetes/labels.js';
import { milli } from '../base/quantity.js';
import { warnIfUnknown } from '../model/warnings.js';
import { liveSpecWhere } from './live-specs.js';
import { type AdmissionContext, type AdmissionStep, forbidden, withSpec } from './step.js';

function findClass(name: string, context: AdmissionContext): Pick<RuntimeClass, 'overhead' | 'scheduling'> | undefined {
  const listed = context.cluster.objects.get('RuntimeClass', name);
  if (listed) return listed;
  warnIfUnknown(context, 'RuntimeClass', 'a class exists only if pods use it, with their overhead and no node rules');
  if (!context.cluster.leftOut.has('RuntimeClass')) return undefined;
  const live = liveSpecWhere(context.cluster, ({ runtimeClassName }) => runtimeClassName === name);
  return live && { overhead: { podFixed: live.overhead } };
}

function areEqual(a: ResourceList, b: ResourceList): boolean {
  return Object.keys({ ...a, ...b }).every((name) => name in a && name in b && milli(a[name]) === milli(b[name]));
}

/**
 * Gives the pod its runtime's overhead, node selector and tolerations.
 * Mirrors plugin/pkg/admission/runtimeclass/admission.go.
 */
export const applyRuntimeClass: AdmissionStep = (pod, context) => {
  const { runtimeClassName, overhead, nodeSelector, tolerations = [] } = pod.spec;
  const runtime = runtimeClassName ? findClass(runtimeClassName, context) : {};
  if (runtime === undefined) return forbidden(`pod rejected: RuntimeClass "${runtimeClassName ?? ''}" not found`);

  const fixed = runtime.overhead?.podFixed;
  if (overhead && fixed && !areEqual(overhead, fixed)) {
    return forbidden("pod rejected: Pod's Overhead doesn't match RuntimeClass's defined Overhead");
  }
  const added = runtime.scheduling?.nodeSelector;
  for (const [key, value] of Object.entries(added ?? {})) {
    const own = labelOf(nodeSelector, key);
    if (own !== undefined && own !== value) {
      return forbidden(
        `conflict: runtimeClass.scheduling.nodeSelector[${key}] = ${value}; pod.spec.nodeSelector[${key}] = ${own}`,
      );
    }
  }
  if (overhead && !fixed) {
    return forbidden('pod rejected: Pod Overhead set without corresponding RuntimeClass defined Overhead');
  }
  if (!runtimeClassName) return pod;
  return withSpec(pod, {
    overhead: fixed,
    nodeSelector: added ? { ...nodeSelector, ...added } : nodeSelector,
    tolerations: [...tolerations, ...(runtime.scheduling?.tolerations ?? [])],
  });
};
