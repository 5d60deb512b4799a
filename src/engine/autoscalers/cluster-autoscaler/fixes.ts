import type { Change } from '../../contract/changes.js';
import type { Fix } from '../../contract/common.js';
import type { Pod } from '../../model/pod.js';
import { describeWorkload } from '../../model/workload.js';
import { PROGRAM } from './options.js';

export const ANNOTATION_PREFIX = 'cluster-autoscaler.kubernetes.io/';

export const fixBy = (description: string, ...changes: Change[]): Fix => ({ description, request: { changes } });

export function withFlag(flag: string): Fix {
  return fixBy(`Run ${PROGRAM} with ${flag}.`, { setAutoscaler: { flags: [flag] } });
}

/** `cost` is a sentence that says what is lost when such a pod is evicted. */
export function annotating({ workload: { ref } }: Pod, key: string, value: string, cost = ''): Fix {
  const description = `Annotate the pods of ${describeWorkload(ref)} with ${key}: "${value}". ${cost}`;
  return fixBy(description.trimEnd(), { annotate: { workload: ref, set: { [key]: value } } });
}
