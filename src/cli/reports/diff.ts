import type { DiffAnswer, Difference } from '../../engine/contract/diff.js';
import { type Item, items, type Report, type Row, section, someRows } from '../output/report.js';
import { bytes, counted, moment, workloadName } from '../output/words.js';
import { upTo, warningsSection } from './common.js';

const IN_BYTES = /^allocatable\.(?:memory|ephemeral-storage|hugepages-)/;

function changeInWords(field: string, ...values: readonly (string | null)[]): string {
  const exact = values.map((value) => value ?? '(none)');
  const rounded = values.map((value) => (value === null ? '(none)' : bytes(Number(value))));
  return (IN_BYTES.test(field) && rounded[0] !== rounded[1] ? rounded : exact).join(' → ');
}

export function diffReport({ from, to, nodes, workloads, warnings }: DiffAnswer, isWide: boolean): Report {
  const itemOf = (name: string, { change, fields }: Difference): Item => {
    const rows = fields.map(({ field, from, to }): Row => [field, changeInWords(field, from, to)]);
    return { text: `${name} was ${change.toLowerCase()}`, details: someRows(rows, upTo(8, isWide)) };
  };
  const ofNodes = nodes.map((node) => itemOf(node.name, node));
  const ofWorkloads = workloads.map((workload) => itemOf(workloadName(workload), workload));
  const isSame = nodes.length + workloads.length === 0;
  return [
    {
      type: 'verdict',
      tone: isSame ? 'good' : 'doubt',
      text: isSame
        ? 'No node or workload differs'
        : `${counted(nodes.length, 'node')} and ${counted(workloads.length, 'workload')} differ`,
      detail: `From the snapshot of ${from.cluster} at ${moment(from.takenAt)} to that at ${moment(to.takenAt)}.`,
    },
    ...section('Nodes', items(ofNodes, upTo(20, isWide))),
    ...section('Workloads', items(ofWorkloads, upTo(20, isWide))),
    ...warningsSection(warnings, isWide),
  ];
}
