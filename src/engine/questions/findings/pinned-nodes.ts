import { number } from '../../base/words.js';
import type { Change } from '../../contract/changes.js';
import type { Fix } from '../../contract/common.js';
import type { ClusterNode } from '../../model/node.js';
import { catalogueOf } from '../../providers/index.js';
import type { Session } from '../../simulation/session.js';
import { remediesOf } from '../scale-down/remedies.js';
import { aboutNode, type Audit, type Observation, type Remedy } from './audit.js';

const HOURS_A_MONTH = 730;

/** An autoscaler's remedies are all changes. */
const toRemedy = ({ description, request }: Fix): Remedy => ({ description, changes: request['changes'] as Change[] });

function costOf({ cluster }: Session, { labels }: ClusterNode): string {
  const price = catalogueOf(cluster).priceOf(labels);
  if (price === null) return 'Its price is unknown.';
  const { hourly, source } = price;
  const amount = [number(hourly), source.currency ?? []].flat().join(' ');
  return `It costs ${amount} an hour, or ${number(Math.round(hourly * HOURS_A_MONTH))} a month (${source.description}).`;
}

export const pinnedNodes: Audit = (session, { namespace }) => {
  const { autoscaler } = session;
  if (autoscaler === null || namespace !== undefined) return [];
  return [...autoscaler.pinnedNodes(session)].map(([node, fate]): Observation => ({
    code: 'NODE_NEVER_SCALES_DOWN',
    severity: 'WARNING',
    ...aboutNode(node),
    message: `${autoscaler.name} can never remove it: ${fate.message}. ${costOf(session, node)}`,
    mending: {
      remedies: remediesOf(session, fate).map(toRemedy),
      isMended: (trial) => trial.autoscaler?.pinnedNodes(trial).has(node) !== true,
    },
  }));
};
