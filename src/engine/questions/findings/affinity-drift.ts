import type { Change } from '../../contract/changes.js';
import type { Requirement } from '../../kubernetes/index.js';
import {
  formatRequirement,
  requiredNodeAffinity,
  requirementsOf,
  satisfies,
  selectsNode,
} from '../../kubernetes/selectors.js';
import type { Workload } from '../../model/workload.js';
import type { Session } from '../../simulation/session.js';
import { Simulation } from '../../simulation/simulation.js';
import { replacementOf } from '../replacements.js';
import { aboutWorkload, type Audit, type PlacedPod, placedPods, type Remedy } from './audit.js';

function drifted(workload: Workload): PlacedPod[] {
  return placedPods(workload).filter(({ shape, node }) => !selectsNode(shape.spec, node));
}

/** What its node lacks for the nodeSelector, and for the nearest term of the affinity. */
function unmet({ shape: { spec }, node }: PlacedPod): Requirement[] {
  const lacking = (requirements: readonly Requirement[] = []): Requirement[] =>
    requirements.filter((requirement) => !satisfies(requirement, node.labels[requirement.key]));
  const terms = requiredNodeAffinity(spec)?.nodeSelectorTerms?.map(({ matchExpressions }) => lacking(matchExpressions));
  const [nearest = []] = terms?.sort((a, b) => a.length - b.length) ?? [];
  return [...lacking(requirementsOf({ matchLabels: spec.nodeSelector })), ...nearest];
}

function relabelling(pods: readonly PlacedPod[]): Remedy {
  const changes = [...new Map(pods.map((pod) => [pod.node.name, unmet(pod)]))].map(([node, requirements]): Change => {
    const wanted = requirements.filter(({ operator }) => operator === 'In' || operator === 'Exists');
    const set = Object.fromEntries(wanted.map(({ key, values }) => [key, values?.[0] ?? '']));
    return { label: { node, set, remove: requirements.filter((it) => !wanted.includes(it)).map(({ key }) => key) } };
  });
  return { description: `Relabel ${changes.map(({ label }) => label?.node).join(', ')} to match again`, changes };
}

/** Deletes them all, and tells why one of them is not replaced; null if all are. */
function whyStranded(session: Session, pods: readonly PlacedPod[]): string | null {
  if (pods.some(({ controller }) => !controller.replacesPods)) return 'nothing would replace it';
  return session.cluster.fork(() => {
    const simulation = new Simulation(session);
    for (const pod of pods) simulation.api.deletePod(pod, 'USER');
    simulation.run();
    return (
      pods.map((pod) => replacementOf(simulation, pod)?.message ?? null).find((message) => message !== null) ?? null
    );
  });
}

/** Node affinity is ignored during execution, so a pod outlives the label that let it in. */
export const affinityDrift: Audit = (session, { workloads }) =>
  workloads.flatMap((workload) => {
    const pods = drifted(workload);
    const [first] = pods;
    if (first === undefined) return [];
    const cause = whyStranded(session, pods);
    const others = pods.length > 1 ? `, like ${pods.length - 1} more of its pods` : '';
    const wants = unmet(first).map(formatRequirement).join(', ');
    const fate =
      cause === null ? 'If evicted, it would start elsewhere.' : `If evicted, it would be stranded: ${cause}`;
    return {
      code: cause === null ? 'NODE_AFFINITY_DRIFT' : 'NODE_AFFINITY_DRIFT_STRANDS',
      severity: cause === null ? 'WARNING' : 'ERROR',
      ...aboutWorkload(workload, first.node),
      message: `${first.id} runs on ${first.node.name}, which no longer matches its node affinity (${wants})${others}. ${fate}`,
      mending: { remedies: [relabelling(pods)], isMended: () => drifted(workload).length === 0 },
    };
  });
