import { sumOf } from '../../engine/base/collections.js';
import { KINDS } from '../../engine/kubernetes/index.js';
import { section, table, type Report, type Row } from '../output/report.js';
import { counted, moment, number } from '../output/words.js';
import type { ReducedDump } from '../../runtime/reduced-dump.js';
import type { Snapshot } from '../../server/snapshots/snapshots.schemas.js';
import { warningsSection } from './common.js';

type Facts = Pick<ReducedDump, 'kubernetesVersion' | 'takenAt' | 'warnings'>;
type Counts = readonly (readonly [plural: string, count: number])[];

export function snapshotReport(title: string, dump: ReducedDump, isWide: boolean): Report {
  const counts = dump.kinds.map((kind) => [KINDS[kind].plural, dump.counts[kind] ?? 0] as const);
  return contentsReport(title, dump, counts, isWide);
}

export function storedSnapshotReport(snapshot: Snapshot, isWide: boolean): Report {
  const counts = Object.entries(snapshot.counts).flatMap(([field, count]) =>
    count > 0 ? [[field.toLowerCase(), count] as const] : [],
  );
  return contentsReport(`Snapshot ${snapshot.id} of ${snapshot.cluster}`, snapshot, counts, isWide);
}

function contentsReport(title: string, facts: Facts, counts: Counts, isWide: boolean): Report {
  const { kubernetesVersion, takenAt, warnings } = facts;
  const [nodes = 0, pods = 0] = ['nodes', 'pods'].map((wanted) => counts.find(([plural]) => plural === wanted)?.[1]);
  const others = sumOf(counts, ([, count]) => count) - nodes - pods;
  const contents = `${counted(nodes, 'node')}, ${counted(pods, 'pod')} and ${counted(others, 'other object')}`;
  const version = kubernetesVersion === null ? '' : `, Kubernetes ${kubernetesVersion}`;
  const rows = counts.map(([plural, count]): Row => [plural, number(count)]);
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
