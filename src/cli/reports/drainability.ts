import { groupBy } from '../../engine/base/collections.js';
import type { DrainabilityAnswer, NodeDrainability } from '../../engine/contract/drain.js';
import { faint, items, section, someRows, type Item, type Report, type Row } from '../output/report.js';
import { counted, inWords, number } from '../output/words.js';
import { brief, upTo } from './common.js';
import { timeOrDash } from './drain.js';

const DRAINS = 'drained, and every workload recovers';

export function drainabilityReport({ nodes }: DrainabilityAnswer, isWide: boolean): Report {
  const drainable = nodes.filter((node) => resultOf(node) === DRAINS).length;
  const groups = [...groupBy(nodes, resultOf)].sort(
    ([a, some], [b, others]) => Number(a === DRAINS) - Number(b === DRAINS) || others.length - some.length,
  );
  const list = groups.map(([result, group]): Item => ({
    tone: result === DRAINS ? 'good' : 'bad',
    text: `${counted(group.length, 'node')}: ${result}`,
    details: someRows(
      group.toSorted((a, b) => (b.durationSeconds ?? 0) - (a.durationSeconds ?? 0)).map((node) => rowOf(node, isWide)),
      upTo(5, isWide),
    ),
  }));
  const isYes = drainable === nodes.length;
  return [
    {
      type: 'verdict',
      tone: isYes ? 'good' : 'bad',
      text: `${number(drainable)} of ${counted(nodes.length, 'node')} can be drained, each on its own`,
      detail: isYes ? undefined : 'Run "stowage drain" on one of the others to see its fixes.',
    },
    ...section('Nodes', items(list)),
  ];
}

function resultOf({ outcome, recovered, blockers: [first] }: NodeDrainability): string {
  if (outcome === 'COMPLETED') return recovered ? DRAINS : 'drained, but a workload does not recover';
  return inWords(outcome) + (first === undefined ? '' : `, ${inWords(first.code)}`);
}

function rowOf({ name, durationSeconds, blockers: [first, ...others] }: NodeDrainability, isWide: boolean): Row {
  if (first === undefined) return [name, faint(timeOrDash(durationSeconds))];
  return [
    name,
    faint(brief(first.message, isWide) + (others.length === 0 ? '' : ` (and ${counted(others.length, 'other pod')})`)),
  ];
}
