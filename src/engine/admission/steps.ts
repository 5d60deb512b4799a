import { checkCriticalQuota } from './critical-quota.js';
import { addDefaultTolerations } from './default-tolerations.js';
import { applyDefaults, applyPodLevelDefaults } from './defaults.js';
import { mergeLabelKeys } from './label-keys.js';
import { applyLearnedMutations } from './learned/mutations.js';
import { applyLimitRangeDefaults, checkLimitRanges } from './limit-range.js';
import { addNamespaceSelector, addProjectSelector, restrictTolerations } from './namespace-rules.js';
import { addNetworkRequests } from './network-webhook.js';
import { checkPodSecurity } from './pod-security/pod-security.js';
import { checkPodPolicies } from './policies/validating-policies.js';
import { applyPriority } from './priority.js';
import { applyRuntimeClass } from './runtime-class.js';
import { injectSidecars } from './sidecars.js';
import { checkStandingRefusal } from './standing-refusal.js';
import type { AdmissionStep } from './step.js';
import { validateResources } from './validation.js';

export interface ListedStep {
  readonly run: AdmissionStep;
  /** It also judges the copy of a live pod, which the others have been at already. */
  readonly judgesCopies?: true;
}

/**
 * What the API server does to a new pod, in the order of pkg/kubeapiserver/options/plugins.go. It runs its own steps
 * again after a webhook, so it is as if the webhooks came first. Quota is charged last, and for each pod anew.
 */
export const STEPS: readonly ListedStep[] = [
  { run: applyLearnedMutations },
  { run: injectSidecars },
  { run: applyDefaults },
  { run: applyLimitRangeDefaults },
  { run: addNamespaceSelector },
  { run: addProjectSelector },
  { run: applyPriority },
  { run: addDefaultTolerations },
  { run: restrictTolerations },
  { run: applyRuntimeClass },
  { run: addNetworkRequests },
  { run: applyPodLevelDefaults },
  { run: mergeLabelKeys },
  { run: validateResources },
  { run: checkLimitRanges },
  { run: checkPodSecurity, judgesCopies: true },
  { run: checkPodPolicies, judgesCopies: true },
  { run: checkCriticalQuota, judgesCopies: true },
  { run: checkStandingRefusal, judgesCopies: true },
];
