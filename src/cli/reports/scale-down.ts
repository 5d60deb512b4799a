import { groupBy } from '../../engine/base/collections.js';
import type { NodeFate, ScaleDownAnswer } from '../../engine/contract/scale-down.js';
import { scaleDownOutcome } from '../../engine/headline/index.js';
import { faint, items, section, table, type Item, type Report, type Row } from '../output/report.js';
import { inWords, listed } from '../output/words.js';
import { addedNodesSection, priceOrDash } from './added-nodes.js';
import { fixRows, upTo } from './common.js';
import { timeOrDash } from './drain.js';
import { verdictBlock } from './headline.js';
import { priceSourcesSection } from './prices.js';

export function scaleDownReport(answer: ScaleDownAnswer, isWide: boolean): Report {
  const { autoscaler, nodes, nodesAdded, priceSources } = answer;
  const verdict = verdictBlock(scaleDownOutcome(answer));
  if (autoscaler === 'NONE') return [verdict];
  const going = nodes.filter(({ action }) => action !== 'KEEP');
  const rows = going.map(({ name, action, reason, hourlyPrice, goneAtSeconds }): Row => [
    name,
    inWords(action),
    reason,
    priceOrDash(hourlyPrice),
    timeOrDash(goneAtSeconds),
  ]);
  const kept = nodes.filter(({ action }) => action === 'KEEP');
  return [
    verdict,
    ...section('Nodes that go', table(['Node', 'Action', 'Reason', 'Per hour', 'Gone at'], rows, upTo(20, isWide))),
    ...addedNodesSection({ nodesAdded }, isWide),
    ...section('Nodes that stay', items(keptItems(kept, isWide), upTo(15, isWide))),
    ...priceSourcesSection(priceSources),
  ];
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
