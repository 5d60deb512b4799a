import { groupBy } from '../../engine/base/collections.js';
import type { DrainabilityAnswer, NodeDrainability } from '../../engine/contract/drain.js';
import { drainabilityOutcome } from '../../engine/headline/index.js';
import { faint, items, section, someRows, type Item, type Report, type Row } from '../output/report.js';
import { counted, inWords } from '../output/words.js';
import { brief, upTo } from './common.js';
import { timeOrDash } from './drain.js';
import { verdictBlock } from './headline.js';

const DRAINS = 'drained, and every workload recovers';

export function drainabilityReport(answer: DrainabilityAnswer, isWide: boolean): Report {
  const { nodes } = answer;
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
  const outcome = drainabilityOutcome(answer);
  const detail = outcome.severity === 'SAFE' ? undefined : 'Run "stowage drain" on one of the others to see its fixes.';
  return [verdictBlock({ ...outcome, detail }), ...section('Nodes', items(list))];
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
