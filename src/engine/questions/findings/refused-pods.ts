import { counted } from '../../base/words.js';
import { uncreatedPods } from '../uncreated.js';
import { aboutWorkload, type Audit } from './audit.js';

export const refusedPods: Audit = (session, { workloads }) =>
  session
    .trial((trial) => uncreatedPods(trial, workloads))
    .map(({ workload, count, cause }) => ({
      code: 'PODS_NOT_CREATED',
      severity: 'ERROR',
      ...aboutWorkload(workload),
      message: `It lacks ${counted(count, 'pod')}, which the API server refuses: ${cause}`,
    }));
