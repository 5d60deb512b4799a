import type { NodeVerdict, Reason, WorkloadFit } from '../../../../src/engine/contract/fit.js';
import type { Tone } from '../../ui/parts.js';
import { ADMISSION, RULES, refusalsOf } from './funnel-steps.js';

export interface NodeRow {
  node: NodeVerdict;
  tone: Tone;
  words: string;
}

/** The rule, or the resource, with the figures behind it. */
function reasonInWords({ plugin, message, detail }: Reason): string {
  if (plugin === ADMISSION) return `The API server refuses the pod: ${message}`;
  if (detail === '') return message;
  if (plugin === 'InterPodAffinity' && message.includes('anti-affinity')) return `Pod anti-affinity: ${detail}`;
  return `${plugin === 'NodeResourcesFit' ? message : (RULES.get(plugin) ?? plugin)}: ${detail}`;
}

const wordsOf = (reasons: readonly Reason[]): string => reasons.map(reasonInWords).join(' · ');

/** A verdict is about the first replica, before any pod has left or come. A row tells how the node ends up. */
function rowOf(node: NodeVerdict, { operation }: WorkloadFit, preempted: ReadonlySet<string>): NodeRow {
  const { feasible, placed, limitedBy } = node;
  const refusals = wordsOf(refusalsOf(node));
  if (placed === 0) {
    if (limitedBy.length > 0) return { node, tone: 'bad', words: wordsOf(limitedBy) };
    return feasible ? { node, tone: 'good', words: 'Passes every rule' } : { node, tone: 'bad', words: refusals };
  }
  if (preempted.has(node.name)) {
    return { node, tone: 'warn', words: `Room is made by preemption. ${refusals || wordsOf(limitedBy)}` };
  }
  if (limitedBy.length > 0) return { node, tone: 'good', words: `Takes no more. ${wordsOf(limitedBy)}` };
  if (feasible) return { node, tone: 'good', words: 'Passes every rule' };
  const when = operation === 'UNCHANGED' ? 'Would refuse one more' : 'Refuses a new pod at first';
  return { node, tone: 'good', words: `${when}. ${refusals}` };
}

const UNJUDGED = { feasible: true, reasons: [], furtherReasons: [], score: null, scores: [], limitedBy: [] };

/** The nodes with the most replicas first. Those that come later have no verdict, and still get a row. */
export function nodeRows(fit: WorkloadFit): NodeRow[] {
  const preempted = new Set(fit.preemptions.map(({ node }) => node));
  const judged = new Set(fit.nodes.map(({ name }) => name));
  const added = fit.placements
    .filter(({ node }) => !judged.has(node))
    .map(({ node: name, replicas: placed }): NodeRow => {
      return { node: { ...UNJUDGED, name, placed }, tone: 'good', words: 'A new node' };
    });
  return [...fit.nodes.map((node) => rowOf(node, fit, preempted)), ...added].sort(
    ({ node: a }, { node: b }) => b.placed - a.placed || (b.score ?? -1) - (a.score ?? -1),
  );
}
