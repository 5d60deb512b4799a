import { autoscalerRefusal } from './autoscaler-refusal.js';
import { cordonedNodes } from './cordoned-nodes.js';
import { labelValueCase } from './label-value-case.js';
import { labelsNeverTogether } from './labels-never-together.js';
import { largestRequest } from './largest-request.js';
import { memoryInMillibytes } from './memory-in-millibytes.js';
import { oneReplicaPerDomain } from './one-replica-per-domain.js';
import { podSlots } from './pod-slots.js';
import { quotaExceeded } from './quota-exceeded.js';
import { requestExceedsEveryNode } from './request-exceeds-every-node.js';
import { roomIsFragmented } from './room-is-fragmented.js';
import { spreadCountsTaintedNodes } from './spread-counts-tainted-nodes.js';
import type { HintRule, Subject, Suspicion } from './subject.js';
import { terminatingPods } from './terminating-pods.js';
import { termsAreOred } from './terms-are-ored.js';
import { unmetLabel } from './unmet-labels.js';
import { untoleratedTaints } from './untolerated-taint.js';
import { systemNotSelected } from './wrong-system.js';

/** Slips in the manifest come first, then what the cluster withholds, then the sums. */
const RULES: readonly HintRule[] = [
  labelValueCase,
  unmetLabel,
  labelsNeverTogether,
  termsAreOred,
  systemNotSelected,
  memoryInMillibytes,
  autoscalerRefusal,
  requestExceedsEveryNode,
  untoleratedTaints,
  spreadCountsTaintedNodes,
  quotaExceeded,
  terminatingPods,
  cordonedNodes,
  oneReplicaPerDomain,
  podSlots,
  roomIsFragmented,
  largestRequest,
];

export function suspicionsOf(subject: Subject): Suspicion[] {
  return RULES.flatMap((rule) => rule(subject));
}
