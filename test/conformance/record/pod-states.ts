import type { Condition, PodObject } from '../../../src/engine/kubernetes/index.js';
import type { ObjectAddress } from '../../support/kubernetes/api-client.js';

export const keyOf = ({ metadata }: Pick<ObjectAddress, 'metadata'>): string =>
  `${metadata.namespace}/${metadata.name}`;

/** The name of the generated workload that a pod belongs to. */
export const instanceOf = (pod: PodObject): string => pod.metadata.labels?.instance ?? '';

const conditionOf = (pod: PodObject, type: string): Condition | undefined =>
  pod.status?.conditions?.find((condition) => condition.type === type);

export const isTerminating = (pod: PodObject): boolean => pod.metadata.deletionTimestamp !== undefined;

export const isReady = (pod: PodObject): boolean => !isTerminating(pod) && conditionOf(pod, 'Ready')?.status === 'True';

/** Whether the scheduler has merely not seen the claim that a controller makes for the pod. It tries again then. */
export const isWaitingForClaim = (message: string): boolean =>
  /waiting for ephemeral volume controller|error getting PVC|in the process of being allocated|persistentvolumeclaim "(state|probe|batch)-\S+" not found/.test(
    message,
  );

export function isUnschedulable(pod: PodObject): boolean {
  const { reason, message = '' } = conditionOf(pod, 'PodScheduled') ?? {};
  const hasFailed = reason === 'SchedulerError' && /number of domains|"DynamicResources" filter/.test(message);
  return hasFailed || (reason === 'Unschedulable' && !isWaitingForClaim(message));
}
