import type { NodeVerdict, Reason } from '../contract/fit.js';
import type { ClusterNode } from '../model/node.js';
import type { Cycle, Named } from './framework/cycle.js';
import { GATED, isCounted } from './message.js';
import { type NodeCheck, PASS } from './framework/plugin.js';

function reasonsOf({ plugin, prepared }: Named<NodeCheck>, node: ClusterNode): Reason[] {
  return prepared.messages(node).map((message) => ({ plugin, message, detail: prepared.detail(node, message) }));
}

/** The reasons of each check that the node fails, and not only of the first. */
export function reasonsByCheck({ checks }: Cycle, node: ClusterNode): Reason[][] {
  return checks.filter(({ prepared }) => prepared.status(node) !== PASS).map((check) => reasonsOf(check, node));
}

function wholePodReason({ pod, rejection }: Cycle): Reason | null {
  const gates = pod.shape.spec.schedulingGates ?? [];
  if (gates.length > 0)
    return { plugin: 'SchedulingGates', message: GATED, detail: gates.map(({ name }) => name).join(', ') };
  return (
    rejection && { plugin: rejection.plugin, message: rejection.prepared.rejection, detail: rejection.prepared.detail }
  );
}

/** The reasons of the first check that the node fails; empty if it takes the pod. */
export function reasonsAgainst(cycle: Cycle, node: ClusterNode): Reason[] {
  const whole = wholePodReason(cycle);
  return whole ? [whole] : (cycle.inspect(node, reasonsOf) ?? []);
}

function judge(cycle: Cycle, node: ClusterNode, whole: Reason | null): NodeVerdict {
  const verdict: NodeVerdict = {
    name: node.name,
    feasible: whole === null && cycle.passes(node),
    reasons: [],
    furtherReasons: [],
    score: null,
    scores: [],
    placed: 0,
    limitedBy: [],
  };
  if (verdict.feasible) return verdict;

  const allReasons = (): Reason[][] => reasonsByCheck(cycle, node);
  const [first = [], ...further] = whole ? [[whole], ...allReasons()] : (cycle.inspect(node, allReasons) ?? []);
  verdict.reasons = first.filter(({ message }) => isCounted(cycle, message));
  verdict.furtherReasons = [...first.filter((reason) => !verdict.reasons.includes(reason)), ...further.flat()];
  return verdict;
}

/** Every node's verdict on the cycle's pod, by name. `placed` and `limitedBy` are left for the caller. */
export function nodeVerdicts(cycle: Cycle): NodeVerdict[] {
  const { all } = cycle.cluster.nodes;
  const whole = wholePodReason(cycle);
  const verdicts = all.map((node) => judge(cycle, node, whole));

  const nodes = all.filter((_, i) => verdicts[i]?.feasible);
  const columns = cycle.scoring.columns({ nodes, sizes: nodes.map(() => 1) });
  verdicts
    .filter(({ feasible }) => feasible)
    .forEach((verdict, i) => {
      verdict.scores = columns.map(({ plugin, scores }) => ({ plugin, score: scores[i] ?? 0 }));
      verdict.score = verdict.scores.reduce((total, { score }) => total + score, 0);
    });
  return verdicts;
}
