import type { FailureDomain, ResilienceAnswer, ResilienceRequest } from '../../contract/resilience.js';
import { InputError } from '../../base/input-error.js';
import { compareText, groupBy } from '../../base/collections.js';
import { labelOf } from '../../kubernetes/labels.js';
import type { ClusterNode } from '../../model/node.js';
import { byPodId, type Pod } from '../../model/pod.js';
import { Phase, toMilliseconds } from '../../simulation/event-queue.js';
import { NodeLifecycle } from '../../simulation/node-lifecycle.js';
import { ZONE_LABEL } from '../../providers/index.js';
import { closeZone } from '../../simulation/scaling/launches.js';
import type { Session } from '../../simulation/session.js';
import { settlePendingPods, type Simulation } from '../../simulation/simulation.js';
import { AddedPrices } from '../added-nodes.js';
import { disruptedPods, impactsOf } from '../drain/recovery.js';
import { warnAboutFailingPods } from '../drain/report.js';
import { resumedSimulation } from '../drain/simulate-drain.js';
import type { Question } from '../question.js';
import { Scenarios } from '../scenarios.js';
import { sweep } from '../sweep.js';
import { strandedOf } from './stranded.js';

/** The garbage collector waits 40 s for a deleted Node to come back, and looks every 20 s. */
const ORPHAN_SECONDS = 60;

/** What happens if each node, or each zone, is lost in turn? */
export const resilience: Question<ResilienceRequest, ResilienceAnswer> = (session, request) => {
  const domains = domainsOf(session, request);
  settlePendingPods(session);
  const prices = new AddedPrices();
  const scenarios = new Scenarios(session);
  return {
    by: request.by,
    domains: sweep(session, domains, ([value, nodes]) =>
      scenarios.run(nodes, () => {
        // No autoscaler gets a machine in a zone that is down.
        if (request.by === ZONE_LABEL) closeZone(session.cluster, value);
        return { value, ...loseNodes(session, nodes, prices, request.nodeDeletedAfterSeconds) };
      }),
    ),
    priceSources: prices.sources,
    timing: session.timing.report(),
  };
};

function domainsOf({ cluster, warnings }: Session, { by, selector }: ResilienceRequest): [string, ClusterNode[]][] {
  const nodes = selector === undefined ? cluster.nodes.all : cluster.nodes.select(selector, 'selector');
  const labelled = nodes.filter(({ labels }) => labelOf(labels, by) !== undefined);
  if (labelled.length === 0) throw InputError.at('NODE_NOT_FOUND', 'by', `No node has the label "${by}"`);
  if (labelled.length < nodes.length) {
    const message = `${nodes.length - labelled.length} node(s) lack this label, and so are never lost.`;
    warnings.add('NODES_WITHOUT_LABEL', by, message, 'INFO');
  }
  return [...groupBy(labelled, ({ labels }) => labelOf(labels, by) ?? '')].sort(([a], [b]) => compareText(a, b));
}

/** The nodes fall silent now, and their objects are deleted after so many seconds, if ever. */
export function startLoss(simulation: Simulation, nodes: readonly ClusterNode[], deletedAfter?: number): void {
  new NodeLifecycle(simulation).lose(nodes);
  if (deletedAfter === undefined) return;
  simulation.clock.after(toMilliseconds(deletedAfter + ORPHAN_SECONDS), Phase.CLUSTER, () => {
    for (const node of nodes) simulation.nodes.remove(node);
  });
}

function loseNodes(
  session: Session,
  nodes: readonly ClusterNode[],
  prices: AddedPrices,
  deletedAfter?: number,
): Omit<FailureDomain, 'value'> {
  const simulation = resumedSimulation(session, {});
  const { recorder } = simulation;
  const residents = nodes.flatMap((node) => (node.alive ? node.pods.filter((pod) => pod.active) : []));
  startLoss(simulation, nodes, deletedAfter);
  simulation.run();

  // Replacements may preempt, so the loss can reach beyond the nodes.
  const hit = [...new Set([...residents, ...disruptedPods(simulation)])].filter((pod) => !pod.belongsToNode);
  const replicas = hit.filter((pod) => pod.controller.replacesPods).sort(byPodId);
  warnAboutFailingPods(simulation, replicas);
  const stranded = strandedOf(simulation, replicas);
  const backAt = (pod: Pod): number => recorder.readyAt.get(recorder.successorOf(pod) ?? pod) ?? 0;
  const settledAtSeconds = replicas.reduce((latest, pod) => Math.max(latest, backAt(pod)), 0);
  const workloads = impactsOf(simulation, hit);
  return {
    nodes: nodes.map(({ name }) => name),
    recovered: stranded.length === 0,
    recoveredAtSeconds: stranded.length === 0 ? settledAtSeconds : null,
    settledAtSeconds,
    outages: workloads
      .filter(({ initialReady, minReady }) => initialReady > 0 && minReady === 0)
      .map(({ group, kind, namespace, name }) => ({ group, kind, namespace, name })),
    stranded,
    nodesAdded: prices.nodesAddedBy(simulation),
    lostPods: hit
      .filter((pod) => !pod.controller.replacesPods)
      .sort(byPodId)
      .map(({ id }) => id),
    workloads,
  };
}
