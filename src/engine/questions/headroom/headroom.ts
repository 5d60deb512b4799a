import type { WorkloadRef } from '../../contract/common.js';
import type { AutoscalerHeadroom, HeadroomAnswer, HeadroomRequest, WorkloadHeadroom } from '../../contract/headroom.js';
import { InputError } from '../../base/input-error.js';
import { compareText, countOf } from '../../base/collections.js';
import { Pod } from '../../model/pod.js';
import { boundsOf } from '../../model/replica-bounds.js';
import { warnIfUnknown } from '../../model/warnings.js';
import { kindOf } from '../../model/workload-kinds/index.js';
import { type Controller, describeWorkload, refOf, type WorkloadObject } from '../../model/workload.js';
import { isServerless } from '../../providers/index.js';
import { applyWorkload } from '../../simulation/apply-workload.js';
import { warnAboutPlacing, warnIfAddressesAreAssumed } from '../../simulation/caveats.js';
import { warnAboutCopying } from '../../simulation/controllers/copying.js';
import { buildPod, type PodOrder } from '../../simulation/pod-factory.js';
import { refusalOf } from '../../simulation/scaling/launches.js';
import type { Session } from '../../simulation/session.js';
import { settlePendingPods } from '../../simulation/simulation.js';
import { scalingReport } from '../added-nodes.js';
import { injectedContainers } from '../fit/probe.js';
import { prepareManifest } from '../manifest.js';
import type { Question } from '../question.js';
import { refusalToApply } from '../refused-objects.js';
import { furtherOrders, growOneByOne, type Growth, totalOf } from './growth.js';
import { limitsOf } from './limits.js';
import { growNodeByNode } from './node-by-node.js';
import { growWithAutoscaler } from './with-autoscaler.js';

type Count = Omit<WorkloadHeadroom, keyof WorkloadRef | 'currentReplicas' | 'injectedContainers' | 'autoscaler'>;

/** How many more replicas would start, and what runs out first? Each workload is measured as if no other grew. */
export const headroom: Question<HeadroomRequest, HeadroomAnswer> = (session, request) => {
  const sources = sourcesOf(session, request);
  settlePendingPods(session);
  closeServerlessNodes(session);
  return {
    workloads: sources.map((measureIn) =>
      session.trial((trial) => {
        const answer = measureIn(trial);
        session.warnings.merge(trial.warnings.list());
        return answer;
      }),
    ),
  };
};

/** For each workload, how to count its replicas. */
function sourcesOf(session: Session, request: HeadroomRequest): ((trial: Session) => WorkloadHeadroom)[] {
  const { manifest, workload: target } = request;
  if (target !== undefined && manifest === undefined) {
    if (request.patches?.length) throw InputError.at('INVALID_REQUEST', 'patches', 'Patches need a manifest');
    const { current, ref } = session.cluster.workloads.require(target, 'workload');
    if (current !== null && !current.type.perNode) return [(trial) => measure(trial, current)];
    throw InputError.at('INVALID_REQUEST', 'workload', `${describeWorkload(ref)} has no replicas to add to`);
  }
  if (manifest === undefined || target !== undefined) {
    throw InputError.at('INVALID_REQUEST', 'manifest', 'Give either "manifest" or "workload"');
  }
  const { workloads } = prepareManifest(session, { ...request, manifest });
  if (workloads.length === 0)
    session.warnings.add('NO_WORKLOAD', null, 'The manifest has no workload that creates pods.');
  return workloads.flatMap((object) => {
    if (!kindOf(object).perNode) return (trial: Session) => measureApplied(trial, object);
    const message = 'A DaemonSet has no replicas to add to, and is left out.';
    session.warnings.add('DAEMONSET_LEFT_OUT', describeWorkload(refOf(object)), message, 'INFO');
    return [];
  });
}

function closeServerlessNodes({ cluster, warnings }: Session): void {
  const serverless = cluster.nodes.all.filter((node) => isServerless(node.object));
  for (const node of serverless) cluster.nodes.setMaxPods(node, 0);
  if (serverless.length === 0) return;
  const message = `${serverless.length} serverless node(s) are counted as full, since their capacity is not real.`;
  warnings.add('SERVERLESS_LEFT_OUT', null, message, 'INFO');
}

function measureApplied(session: Session, object: WorkloadObject): WorkloadHeadroom {
  const next = refusalToApply(session, object);
  if (next === null) return measure(session, applyWorkload(session, object, false).controller);
  const pods = session.cluster.workloads.find(refOf(object))?.pods ?? [];
  return {
    ...refOf(object),
    currentReplicas: countOf(pods, (pod) => pod.active && pod.bound),
    injectedContainers: [],
    autoscaler: null,
    ...summarise(session, { started: new Map(), outOfAddresses: new Set(), next }),
  };
}

function measure(session: Session, controller: Controller): WorkloadHeadroom {
  const { workload } = controller;
  const order = furtherOrders(session.cluster, controller).next().value;
  if (order === undefined) {
    const message = `The snapshot has neither a template nor a pod of ${describeWorkload(workload.ref)}`;
    throw InputError.at('INVALID_REQUEST', 'workload', message);
  }
  const currentReplicas = countOf(workload.pods, (pod) => pod.active && pod.bound && !pod.cannotStart);
  return {
    ...workload.ref,
    currentReplicas,
    injectedContainers: injectedContainers(session, order),
    autoscaler: autoscalerHeadroom(session, controller, currentReplicas),
    ...countReplicas(session, order),
  };
}

function countReplicas(session: Session, order: PodOrder): Count {
  const { cluster, host, options } = session;
  const byShortcut = cluster.fork(() => {
    const pod = buildPod(session, order);
    if (typeof pod === 'string') return null;
    warnAboutPlacing(session, pod);
    if (order.source === order.controller.sample) warnAboutCopying(session, pod);
    const growth = options.plain || session.autoscaler ? null : growNodeByNode(session, pod);
    return growth && summarise(session, growth);
  });
  return byShortcut ?? summarise(session, grow(session, order.controller, host.maxReplicas));
}

function grow(session: Session, controller: Controller, limit: number): Growth {
  return (session.autoscaler ? growWithAutoscaler : growOneByOne)(session, controller, limit);
}

function summarise(session: Session, growth: Growth): Count {
  for (const node of growth.outOfAddresses) warnIfAddressesAreAssumed(session, node);
  if (growth.outOfAddresses.size > 0) {
    const message =
      'Some nodes have more pod slots than pod IPs. The scheduler may fill those slots before it has used every ' +
      'address, so a smaller number of replicas can fail to start too; a fit tells.';
    session.warnings.add('POD_IPS_RUN_OUT_FIRST', null, message);
  }
  const placements = Array.from(growth.started, ([{ name }, replicas]) => ({ node: name, replicas }));
  return {
    additionalReplicas: totalOf(growth),
    capped: growth.next === null,
    placements: placements.sort((a, b) => compareText(a.node, b.node)),
    ...limitsOf(session, growth),
    autoscalerMessage: growth.next instanceof Pod ? refusalOf(session.cluster, growth.next) : null,
    ...scalingReport(session.cluster),
  };
}

/** Placed for real, since the scheduler may send one of these replicas to a node that has no address for it. */
function autoscalerHeadroom(session: Session, controller: Controller, current: number): AutoscalerHeadroom | null {
  warnIfUnknown(session, 'HorizontalPodAutoscaler', 'no autoscaler of the cluster was checked', 'INFO');
  const autoscaler = boundsOf(session.cluster, controller.workload.ref);
  if (autoscaler === null) return null;
  const { name, maximum: maxReplicas } = autoscaler;
  const wanted = Math.max(0, maxReplicas - current);
  const limit = Math.min(wanted, session.host.maxReplicas);
  const shortfall = wanted - session.trial((trial) => totalOf(grow(trial, controller, limit)));
  return { name, maxReplicas, fits: shortfall === 0, shortfall };
}
