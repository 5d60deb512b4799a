import { largerQuotas } from '../fixes/quota.js';
import type { HintRule } from './subject.js';

/** The pod is never created, so no node is to blame and no new node helps. */
export const quotaExceeded: HintRule = ({ session, requested, failure }) => {
  const quotas = failure?.refused && largerQuotas(session.cluster, failure.refused, requested);
  if (!quotas) return [];
  const message = `A ResourceQuota in ${failure.refused.namespace} has no room for the next pod, whatever the nodes have.`;
  return [{ code: 'QUOTA_EXCEEDED', message, remedies: [quotas] }];
};
