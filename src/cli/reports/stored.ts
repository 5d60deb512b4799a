// Lists of what a server stores.
import type { Cluster } from '../../server/clusters/clusters.schemas.js';
import type { Plan } from '../../server/plans/plans.schemas.js';
import type { Snapshot } from '../../server/snapshots/snapshots.schemas.js';
import { faint, type Report, type Row } from '../output/report.js';
import { bytes, inWords, moment, number } from '../output/words.js';

const NONE = faint('-');

export function labelsInWords(labels: Readonly<Record<string, string>>): string {
  return Object.entries(labels)
    .map(([key, value]) => `${key}=${value}`)
    .sort()
    .join(',');
}

export function clustersReport(clusters: readonly Cluster[]): Report {
  const rows = clusters.map(({ name, createdAt, labels, settings }): Row => {
    const set = Object.entries<unknown>(settings).flatMap(([key, value]) => (value === null ? [] : key));
    return [name, moment(createdAt), labelsInWords(labels) || NONE, set.join(', ') || NONE];
  });
  return listing(
    ['Name', 'Created', 'Labels', 'Settings'],
    rows,
    'There are no clusters. "stowage snapshot" stores one.',
  );
}

export function snapshotsReport(snapshots: readonly Snapshot[], limit: number): Report {
  const rows = snapshots.map(({ id, takenAt, kubernetesVersion, counts, storedBytes, warnings }): Row => [
    id,
    moment(takenAt),
    kubernetesVersion ?? NONE,
    number(counts.nodes ?? 0),
    number(counts.pods ?? 0),
    bytes(storedBytes),
    number(warnings.filter(({ severity }) => severity !== 'INFO').length),
  ]);
  const columns = ['Id', 'Taken', 'Version', 'Nodes', 'Pods', 'Stored', 'Warnings'];
  return listing(columns, rows, 'There are no snapshots. "stowage snapshot" stores one.', limit);
}

export function plansReport(plans: readonly Plan[], limit: number): Report {
  const rows = plans.map(({ id, question, createdAt, snapshot, result }): Row => [
    id,
    question,
    moment(createdAt),
    moment(snapshot.takenAt),
    result === null ? NONE : inWords(result),
  ]);
  const columns = ['Id', 'Question', 'Saved', 'Snapshot', 'Result'];
  return listing(columns, rows, "There are no plans. A question's --save stores one.", limit);
}

function listing(columns: readonly string[], rows: readonly Row[], ifEmpty: string, limit = Infinity): Report {
  if (rows.length === 0) return [{ type: 'text', text: ifEmpty }];
  return [{ type: 'table', columns, rows, omitted: rows.length < limit ? undefined : '… and perhaps more (--limit)' }];
}
