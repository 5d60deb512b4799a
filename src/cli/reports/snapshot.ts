import { KINDS } from '../../engine/kubernetes/index.js';
import { section, table, type Report, type Row } from '../output/report.js';
import { counted, moment, number } from '../output/words.js';
import type { ReducedDump } from '../../runtime/reduced-dump.js';
import { warningsSection } from './common.js';

export function snapshotReport(title: string, dump: ReducedDump, isWide: boolean): Report {
  const { kinds, counts, kubernetesVersion, takenAt, warnings } = dump;
  const [nodes, pods] = [counts.Node ?? 0, counts.Pod ?? 0];
  const others = Object.values(counts).reduce((sum, count) => sum + count, 0) - nodes - pods;
  const contents = `${counted(nodes, 'node')}, ${counted(pods, 'pod')} and ${counted(others, 'other object')}`;
  const version = kubernetesVersion === null ? '' : `, Kubernetes ${kubernetesVersion}`;
  const rows = kinds.map((kind): Row => [KINDS[kind].plural, number(counts[kind] ?? 0)]);
  return [
    {
      type: 'verdict',
      tone: 'good',
      text: title,
      detail: `${contents}, without their secrets. ${moment(takenAt)}${version}.`,
    },
    ...(isWide ? section('Objects', table(['Kind', 'Count'], rows)) : []),
    ...warningsSection(warnings, isWide),
  ];
}
