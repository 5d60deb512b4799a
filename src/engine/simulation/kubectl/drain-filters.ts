import type { DrainFlags } from '../../contract/drain.js';
import { OUTSIDE_SELECTOR } from '../../contract/skip-reasons.js';
import type { LabelSelector } from '../../kubernetes/index.js';
import type { Pod } from '../../model/pod.js';
import { matchesSelector } from '../../kubernetes/selectors.js';
import { DAEMON_SET } from '../../model/workload-kinds/daemon-set.js';
import type { ControlPlane } from '../control-plane.js';

export interface DrainOptions extends DrainFlags {
  readonly pods: LabelSelector;
}

export type Sorting =
  | { readonly action: 'EVICT' | 'DELETE'; readonly reason: null }
  | { readonly action: 'SKIP'; readonly reason: string }
  | {
      readonly action: 'REFUSE';
      readonly reason: string;
      readonly code: 'DAEMONSET_POD' | 'DAEMONSET_MISSING' | 'LOCAL_STORAGE' | 'NO_CONTROLLER';
      /** The flag that lifts the refusal. */
      readonly flag: 'ignoreDaemonSets' | 'deleteEmptyDirData' | 'force';
    };

type DrainFilter = (pod: Pod, options: DrainOptions, plane: ControlPlane) => Sorting | null;

const skip = (reason: string): Sorting => ({ action: 'SKIP', reason });

/** Whether kubectl has stopped caring about a pod that is long past its grace period. */
export function isOverdue(
  { deadline }: Pod,
  { skipWaitForDeleteTimeoutSeconds: limit }: DrainFlags,
  time: number,
): boolean {
  return limit > 0 && deadline !== null && Math.trunc((time - deadline) / 1000) > limit;
}

const unselected: DrainFilter = (pod, { pods }) =>
  matchesSelector(pods, pod.shape.labels) ? null : skip(OUTSIDE_SELECTOR);

const overdue: DrainFilter = (pod, options, { clock }) =>
  isOverdue(pod, options, clock.time) ? skip('terminating for longer than --skip-wait-for-delete-timeout') : null;

/** kubectl knows only Kubernetes' own DaemonSets, and evicts the pods of an operator's. */
const daemonSet: DrainFilter = ({ controller, finished }, { ignoreDaemonSets, force }, { cluster }) => {
  const isLookalike = !cluster.rules.checksDaemonSetGroup && controller.workload.ref.kind === DAEMON_SET.kind;
  if (finished || (controller.type !== DAEMON_SET && !isLookalike)) return null;
  if (controller.type !== DAEMON_SET || !controller.exists) {
    const reason = `cannot delete daemonsets.apps "${controller.name}" not found`;
    return force ? null : { action: 'REFUSE', code: 'DAEMONSET_MISSING', flag: 'force', reason };
  }
  if (ignoreDaemonSets) return skip('ignoring DaemonSet-managed Pods');
  const reason = 'cannot delete DaemonSet-managed Pods (use --ignore-daemonsets to ignore)';
  return { action: 'REFUSE', code: 'DAEMONSET_POD', flag: 'ignoreDaemonSets', reason };
};

const mirror: DrainFilter = ({ notes }) => (notes?.mirror ? skip('a mirror of a static pod') : null);

const localStorage: DrainFilter = ({ shape, finished }, { deleteEmptyDirData }) => {
  if (deleteEmptyDirData || finished || !shape.hasEmptyDir) return null;
  const reason = 'cannot delete Pods with local storage (use --delete-emptydir-data to override)';
  return { action: 'REFUSE', code: 'LOCAL_STORAGE', flag: 'deleteEmptyDirData', reason };
};

const unreplicated: DrainFilter = ({ controller, finished }, { force }, { cluster }) => {
  if (force || finished || controller.type.replacesPods) return null;
  const words = 'cannot delete Pods that declare no controller (use --force to override)';
  const reason = cluster.rules.doublesCannotDelete ? `cannot delete ${words}` : words;
  return { action: 'REFUSE', code: 'NO_CONTROLLER', flag: 'force', reason };
};

const FILTERS: readonly DrainFilter[] = [unselected, overdue, daemonSet, mirror, localStorage, unreplicated];
const EVICT: Sorting = { action: 'EVICT', reason: null };
const DELETE: Sorting = { action: 'DELETE', reason: null };

/** What kubectl does with a pod. The first filter to skip or refuse it decides. Mirrors kubectl's pkg/drain/filters.go. */
export function sortPod(pod: Pod, options: DrainOptions, plane: ControlPlane): Sorting {
  for (const filter of FILTERS) {
    const sorting = filter(pod, options, plane);
    if (sorting) return sorting;
  }
  return options.disableEviction ? DELETE : EVICT;
}
