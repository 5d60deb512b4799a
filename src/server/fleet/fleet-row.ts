import { sumOf } from '../../engine/base/collections.js';
import type { Severity } from '../../engine/contract/common.js';
import { type Audit, findingsWith } from '../metrics/audit.task.js';
import { LATEST } from '../snapshots/snapshots.schemas.js';
import { snapshotNotFound } from '../snapshots/snapshots.service.js';
import type { MemberFigures } from './fleet.repository.js';
import type { FleetRow } from './fleet.schemas.js';

function tightestOf(total: MemberFigures['total']): Pick<FleetRow, 'tightestResource' | 'tightestShare'> {
  const shares = total?.resources.flatMap((resource, index) => {
    const [allocatable = 0, requested = 0] = [total.allocatable[index], total.requested[index]];
    return allocatable > 0 ? { resource, share: requested / allocatable } : [];
  });
  const tightest = shares?.sort((a, b) => b.share - a.share)[0];
  return { tightestResource: tightest?.resource ?? null, tightestShare: tightest?.share ?? null };
}

function agreementOf(checks: Audit['agreement'] = []): Pick<FleetRow, 'agreement' | 'disagreements'> {
  const [checked, agreed] = [sumOf(checks, (it) => it.checked), sumOf(checks, (it) => it.agreed)];
  return {
    agreement: checked > 0 ? agreed / checked : null,
    disagreements: checks.length > 0 ? checked - agreed : null,
  };
}

export function fleetRowOf(figures: MemberFigures, now: Date): FleetRow {
  const { cluster, labels, snapshotId, takenAt, nodes, pendingPods, drainCheck, audit } = figures;
  const error = takenAt === null ? snapshotNotFound(cluster, LATEST).refusal : audit?.error;
  const [checkedAt] = [figures.auditAt, figures.drainCheckAt].filter((it) => it !== null).sort((a, b) => +a - +b);
  const findings = (severity: Severity): number | null =>
    audit?.findings ? findingsWith(severity, audit.findings) : null;
  const drains = Object.entries(drainCheck?.outcomes ?? {});
  return {
    cluster,
    labels,
    snapshotId,
    takenAt: takenAt?.toISOString() ?? null,
    errorCode: error?.code ?? null,
    errorMessage: error?.message ?? null,
    snapshotAgeSeconds: takenAt && (now.getTime() - takenAt.getTime()) / 1000,
    kubernetesVersion: figures.settings.kubernetesVersion ?? figures.kubernetesVersion,
    nodes,
    pendingPods,
    ...tightestOf(figures.total),
    checkedSnapshotAt: checkedAt?.toISOString() ?? null,
    undrainableNodes: drainCheck && sumOf(drains, ([outcome, count]) => (outcome === 'COMPLETED' ? 0 : count)),
    unrecoverableNodes: drainCheck?.unrecovered ?? null,
    errorFindings: findings('ERROR'),
    warningFindings: findings('WARNING'),
    infoFindings: findings('INFO'),
    ...agreementOf(audit?.agreement),
    hourlyCost: null,
    monthlyCost: null,
    idleHourlyCost: null,
    currency: null,
    unpricedNodes: null,
    ...audit?.cost,
  };
}
