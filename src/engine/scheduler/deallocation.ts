import { claimsFor } from '../devices/pod-claims.js';
import { claimantOf, needsDevices } from '../devices/reserving.js';
import { matchesNodeSelector } from '../kubernetes/selectors.js';
import type { DeviceClaim } from '../model/device-claim.js';
import { dynamicResources, NOT_AVAILABLE } from './filters/dynamic-resources.js';
import type { Cycle } from './framework/cycle.js';

/**
 * For a pod that no node takes: a claim whose devices keep it off some node, and that no one else holds.
 * Mirrors PostFilter in pkg/scheduler/framework/plugins/dynamicresources/dynamicresources.go.
 */
export function claimToDeallocate(cycle: Cycle): DeviceClaim | undefined {
  const { cluster, pod, profile, rejection } = cycle;
  if (!pod.shape.spec.resourceClaims || rejection || !profile.deallocatesClaims || cycle.isAborted()) return undefined;
  return [...claimsFor(cluster, claimantOf(pod)).values()]
    .filter((claim) => typeof claim !== 'string')
    .filter(({ allocation, holders }) => allocation?.nodeSelector && [...holders].every((name) => name === pod.name))
    .find(({ allocation }) =>
      cluster.nodes.all.some(
        (node) => !matchesNodeSelector(allocation?.nodeSelector, node) && cycle.messagesOn(node)?.[0] === NOT_AVAILABLE,
      ),
    );
}

/** DynamicResources looks for state that its PreFilter never got to write, and this error ends the attempt. */
export const NO_STATE = 'not found';

/** What DynamicResources adds to the message of a pod that no node takes. */
export function deallocationNote(cycle: Cycle): string | null {
  const { cluster, pod, profile, rejection } = cycle;
  const hasClaims = needsDevices(pod, cluster);
  if (!profile.deallocatesClaims || !(cluster.rules.hasResourceClaims || hasClaims)) return null;
  if (rejection && rejection.plugin !== dynamicResources.name) return NO_STATE;
  if (claimToDeallocate(cycle)) return 'deallocation of ResourceClaim completed';
  if (!cluster.rules.reportsIdleDeallocation) return null;
  return hasClaims && !rejection ? 'still not schedulable' : 'no new claims to deallocate';
}
