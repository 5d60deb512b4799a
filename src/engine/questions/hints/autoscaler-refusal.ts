import { refusalOf, scalingOf } from '../../simulation/scaling/launches.js';
import { ladderOf } from '../fixes/fix.js';
import { firstPending } from '../workload-outcome.js';
import type { HintRule } from './subject.js';

export const autoscalerRefusal: HintRule = ({ session, failure }) => {
  const { cluster, autoscaler } = session;
  const pod = autoscaler && failure ? firstPending(failure.pods) : undefined;
  const refusal = refusalOf(cluster, pod);
  if (!autoscaler || !pod || refusal === null || scalingOf(cluster).isCapped) return [];
  return [
    {
      code: 'AUTOSCALER_ADDS_NO_NODE',
      message: `${autoscaler.name} adds no node: ${refusal}`,
      remedies: autoscaler.remedies(session, pod).flatMap(ladderOf),
    },
  ];
};
