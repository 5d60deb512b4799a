import { groupBy } from '../../engine/base/collections.js';
import type { NodeVerdict, Reason } from '../../engine/contract/fit.js';
import { faint, someRows, type Item, type Row } from '../output/report.js';
import { counted, number } from '../output/words.js';
import { upTo } from './common.js';

/** Nodes by what lets a pod in or keeps it out: those that take it first, then the largest groups. */
export function nodeGroups(nodes: readonly NodeVerdict[], isWide: boolean): Item[] {
  const [feasible, refusing] = [nodes.filter((node) => node.feasible), nodes.filter((node) => !node.feasible)];
  const ranked = feasible.sort((a, b) => b.placed - a.placed || (b.score ?? 0) - (a.score ?? 0));
  return [
    ...bySize(ranked, ({ limitedBy }) => limitedBy).map(([limit, group]): Item => {
      const placed = group.reduce((sum, node) => sum + node.placed, 0);
      const taken =
        placed === 0 ? 'would do' : `${group.length === 1 ? 'takes' : 'take'} ${counted(placed, 'replica')}`;
      const text = `${counted(group.length, 'node')} ${taken}${limit === '' ? '' : `, and then: ${limit}`}`;
      return { tone: 'good', text, details: someRows(group.map(feasibleRow), upTo(3, isWide)) };
    }),
    ...bySize(refusing, ({ reasons }) => reasons).map(([reason, group]): Item => {
      const details = someRows(
        group.map((node) => refusingRow(node, isWide)),
        upTo(3, isWide),
      );
      return { tone: 'bad', text: `${counted(group.length, 'node')}: ${reason}`, details };
    }),
  ];
}

function bySize(
  nodes: readonly NodeVerdict[],
  reasonsOf: (node: NodeVerdict) => readonly Reason[],
): [string, NodeVerdict[]][] {
  const groups = [
    ...groupBy(nodes, (node) =>
      [...new Set(reasonsOf(node).map(({ message }) => message.replace(/^node\(s\) /, '')))].join(', '),
    ),
  ];
  return groups.sort(([, a], [, b]) => b.length - a.length);
}

function feasibleRow({ name, placed, score, limitedBy }: NodeVerdict): Row {
  const note = limitedBy.length > 0 ? detailsOf(limitedBy) : score === null ? '' : `score ${number(score)}`;
  return [name, placed === 0 ? '' : `takes ${number(placed)}`, faint(note)];
}

function refusingRow({ name, reasons, furtherReasons, placed }: NodeVerdict, isWide: boolean): Row {
  const further = isWide ? furtherReasons.map(({ detail }) => `; also ${detail}`).join('') : '';
  const later = placed > 0 ? `; takes ${number(placed)} once room is made` : '';
  return [name, faint(detailsOf(reasons) + further + later)];
}

function detailsOf(reasons: readonly Reason[]): string {
  return reasons.map(({ detail }) => detail).join('; ');
}
