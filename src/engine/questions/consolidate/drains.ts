import type { DrainFlags } from '../../contract/drain.js';
import type { ClusterNode } from '../../model/node.js';
import { type DrainOptions, sortPod } from '../../simulation/kubectl/drain-filters.js';
import type { Session } from '../../simulation/session.js';
import { obstaclesOf, toBlocker } from '../drain/obstacles.js';
import { disruptedPods, recoveryOf } from '../drain/recovery.js';
import { type DrainRun, outcomeOf, simulateDrain } from '../drain/simulate-drain.js';
import { replacementOf } from '../replacements.js';
import { Scenarios } from '../scenarios.js';
import type { Reason } from './scope.js';

export const NO_ROOM = 'NO_ROOM';

/** Whether the drain completes and recovers, and leaves nothing on its nodes that would go down with them. */
export function succeeds({ simulation, drains }: DrainRun): boolean {
  const nodes = drains.map(({ node }) => node);
  return (
    outcomeOf(drains) === 'COMPLETED' &&
    recoveryOf(simulation, new Set(nodes)).recovered &&
    nodes.every(({ pods }) => pods.every((pod) => pod.belongsToNode || !pod.active))
  );
}

/** For a drain that has not succeeded. Only NO_ROOM depends on which other nodes there are. */
export function whyFailed({ simulation, drains }: DrainRun): Reason {
  const disrupted = disruptedPods(simulation);
  const homeless = disrupted.find((pod) => {
    const successor = simulation.recorder.successorOf(pod);
    return successor !== null && (!successor.bound || successor.withoutIp);
  });
  const [obstacle] = homeless ? [] : drains.flatMap((drain) => obstaclesOf(simulation, drain));
  if (obstacle) return { reason: 'DRAIN_BLOCKED', message: toBlocker(obstacle).message };
  const stranded = homeless ?? disrupted.find((pod) => replacementOf(simulation, pod)?.readyAtSeconds === null);
  if (stranded === undefined) {
    return { reason: 'NOT_RECOVERED', message: 'A pod that tolerates the cordon comes to a drained node.' };
  }
  const message = `${stranded.id} is not replaced: ${replacementOf(simulation, stranded)?.message ?? ''}`;
  return { reason: homeless ? NO_ROOM : 'NOT_RECOVERED', message };
}

/** With these, kubectl evicts every pod that Karpenter does. */
export function likeKarpenter(options: DrainOptions): DrainOptions {
  return { ...options, force: true, deleteEmptyDirData: true };
}

/** By node: the flags without which kubectl would have refused it, where the run had more than were `asked` for. */
export function addedFlagsOf(
  { simulation, drains, options }: DrainRun,
  asked: DrainOptions,
): Map<string, Partial<DrainFlags>> {
  const added = (['force', 'deleteEmptyDirData'] as const).filter((flag) => options[flag] && !asked[flag]);
  return new Map(
    drains.flatMap(({ node, sortings }) => {
      const needed = added.filter((flag) =>
        [...sortings.keys()].some((pod) => sortPod(pod, { ...options, [flag]: false }, simulation).action === 'REFUSE'),
      );
      return needed.length > 0 ? [[node.name, Object.fromEntries(needed.map((flag) => [flag, true]))] as const] : [];
    }),
  );
}

/** Drains each node alone, and gives those for which that fails. */
export function screen(
  session: Session,
  nodes: readonly ClusterNode[],
  optionsFor: (node: ClusterNode) => DrainOptions,
): Map<ClusterNode, Reason> {
  const scenarios = new Scenarios(session);
  const failures = new Map<ClusterNode, Reason>();
  for (const [done, node] of nodes.entries()) {
    session.host.progress(done, nodes.length);
    const failure = scenarios.run([node], () => {
      const run = simulateDrain(session, [node], optionsFor(node), false);
      return succeeds(run) ? null : whyFailed(run);
    });
    if (failure) failures.set(node, failure);
  }
  return failures;
}

/**
 * Finds which of the nodes to spare, in one pass. All are cordoned and then drained in turn, and one whose drain fails
 * is uncordoned with its pods in place, so that it takes those of the next.
 */
export function holdouts(session: Session, nodes: readonly ClusterNode[], options: DrainOptions): ClusterNode[] {
  const { cluster } = session;
  const wasCordoned = new Set(nodes.filter(({ cordoned }) => cordoned));
  for (const node of nodes) cluster.nodes.setCordoned(node, true);
  return nodes.filter((node) => {
    const isDrained = cluster.fork((fork) => {
      const hasSucceeded = succeeds(simulateDrain(session, [node], options, false));
      if (hasSucceeded) fork.commit();
      return hasSucceeded;
    });
    if (!isDrained) cluster.nodes.setCordoned(node, wasCordoned.has(node));
    return !isDrained;
  });
}
