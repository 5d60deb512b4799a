import { groupBy } from '../../engine/base/collections.js';
import type { NodeFate, ScaleDownAnswer } from '../../engine/contract/scale-down.js';
import { faint, items, section, table, type Item, type Report, type Row } from '../output/report.js';
import { counted, inWords, listed, number } from '../output/words.js';
import { addedNodesSection, priceOrDash } from './added-nodes.js';
import { fixRows, upTo } from './common.js';
import { timeOrDash } from './drain.js';
import { priceSourcesSection } from './prices.js';

const PROGRAMS = { KARPENTER: 'Karpenter', CLUSTER_AUTOSCALER: 'cluster-autoscaler' } as const;

export function scaleDownReport(answer: ScaleDownAnswer, isWide: boolean): Report {
  const { autoscaler, nodes, nodesAdded, priceSources } = answer;
  if (autoscaler === 'NONE')
    return [{ type: 'verdict', tone: 'doubt', text: 'No autoscaler is known, so no node goes' }];
  const going = nodes.filter(({ action }) => action !== 'KEEP');
  const adds = nodesAdded.length === 0 ? '' : `, and adds ${number(nodesAdded.length)}`;
  const text = `${PROGRAMS[autoscaler]} removes ${number(going.length)} of ${counted(nodes.length, 'node')}${adds}`;
  const rows = going.map(({ name, action, reason, hourlyPrice, goneAtSeconds }): Row => [
    name,
    inWords(action),
    reason,
    priceOrDash(hourlyPrice),
    timeOrDash(goneAtSeconds),
  ]);
  const kept = nodes.filter(({ action }) => action === 'KEEP');
  return [
    { type: 'verdict', tone: 'good', text, detail: costInWords(answer) },
    ...section('Nodes that go', table(['Node', 'Action', 'Reason', 'Per hour', 'Gone at'], rows, upTo(20, isWide))),
    ...addedNodesSection({ nodesAdded }, isWide),
    ...section('Nodes that stay', items(keptItems(kept, isWide), upTo(15, isWide))),
    ...priceSourcesSection(priceSources),
  ];
}

function costInWords({ hourlyCostBefore, hourlyCostAfter, hourlySavings, priceSources }: ScaleDownAnswer): string {
  const unit = [priceSources[0]?.currency ?? [], 'an hour'].flat().join(' ');
  if (hourlyCostBefore !== null && hourlyCostAfter !== null) {
    return `The nodes cost ${number(hourlyCostBefore)} ${unit} before, and ${number(hourlyCostAfter)} after.`;
  }
  return hourlySavings ? `That saves ${number(hourlySavings)} ${unit}.` : 'Not every node has a known price.';
}

/** Nodes with one cause and one fix are told once. */
function keptItems(kept: readonly NodeFate[], isWide: boolean): Item[] {
  const groups = groupBy(kept, ({ reason, message, fix }) => JSON.stringify([reason, message, fix?.description]));
  return [...groups.values()].map((alike) => ({
    text: listed(
      alike.map(({ name }) => name),
      upTo(3, isWide),
    ),
    details: alike
      .slice(0, 1)
      .flatMap(({ reason, message, fix }) => [[faint(`${reason}: ${message}`)], ...fixRows(fix, isWide)]),
  }));
}
