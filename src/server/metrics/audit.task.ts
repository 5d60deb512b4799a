import { type AgreementCheck, agreementRequest } from '../../engine/contract/agreement.js';
import { ask } from '../../engine/index.js';
import { snapshotTask } from '../snapshots/loaded-snapshots.task.js';

/** Stored as JSON, so a field that is added must be optional. */
export interface Audit {
  readonly agreement: readonly AgreementCheck[];
}

export const audit = snapshotTask<null, Audit>(import.meta.url, 'audit', (_, { cluster, host }) => ({
  agreement: ask(cluster, 'agreement', agreementRequest.parse({}), host).checks,
}));
