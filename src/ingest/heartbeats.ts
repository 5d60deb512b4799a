import { isList, textAt, valueAt, type Fields } from './values.js';

/** A kubelet whose status has not changed reports it this seldom: its `nodeStatusReportFrequency`. */
const REPORT_MILLISECONDS = 300_000;

/** When a node, or a node's lease, last heard from its kubelet, in milliseconds since the epoch; 0 if it does not say. */
export function lastHeartbeatOf(kind: string, raw: Fields): number {
  if (kind === 'Lease' && textAt(raw, 'metadata', 'namespace') === 'kube-node-lease') {
    return timeOf(textAt(raw, 'spec', 'renewTime'));
  }
  const conditions = kind === 'Node' ? valueAt(raw, 'status', 'conditions') : undefined;
  if (!isList(conditions)) return 0;
  return conditions.reduce<number>((last, each) => Math.max(last, timeOf(textAt(each, 'lastHeartbeatTime'))), 0);
}

function timeOf(text = ''): number {
  return /^\d{4}-\d\d-\d\dT/.test(text) ? Date.parse(text) || 0 : 0;
}

/** The latest time at which a dump can have been taken, in milliseconds since the epoch. */
export function takenBy({ takenAt, heartbeatAt }: { takenAt: string; heartbeatAt?: string | undefined }): number {
  return Math.min(Date.parse(takenAt), heartbeatAt ? Date.parse(heartbeatAt) + REPORT_MILLISECONDS : Infinity);
}
