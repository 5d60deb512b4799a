import type { FitAnswer } from '../../contract/fit.js';
import type { Cluster } from '../../model/cluster.js';
import type { Pod } from '../../model/pod.js';
import { isOnLaunchedNode, scalingOf } from '../../simulation/scaling/launches.js';

export interface Findings {
  /** The pods that were asked about. */
  readonly pods: readonly Pod[];
  readonly fails: boolean;
  readonly isUnmodelled: boolean;
  readonly preempts: boolean;
}

/** The worst that holds. Where the simulation stopped adding nodes, a no would be its own and not the cluster's. */
export function verdictOf(cluster: Cluster, findings: Findings): Pick<FitAnswer, 'verdict' | 'fits'> {
  const { pods, fails, isUnmodelled, preempts } = findings;
  if (fails) return { verdict: scalingOf(cluster).isCapped ? 'UNKNOWN' : 'DOES_NOT_FIT', fits: false };
  if (isUnmodelled) return { verdict: 'UNKNOWN', fits: false };
  if (preempts) return { verdict: 'FITS_WITH_PREEMPTION', fits: true };
  return { verdict: pods.some((pod) => isOnLaunchedNode(cluster, pod)) ? 'FITS_AFTER_SCALE_UP' : 'FITS', fits: true };
}
