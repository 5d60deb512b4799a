import { counted, listed } from '../../base/words.js';
import type { UpgradeRequest, Wave } from '../../contract/upgrade.js';
import { isControlPlane } from '../../providers/index.js';
import type { Session } from '../../simulation/session.js';

/**
 * Warns of the first wave that leaves etcd without a majority, taking each control-plane node to be one member.
 * Of three, a wave may take one; if one is unreachable already, none. The simulation itself goes on as if it had.
 */
export function warnOfLostQuorum(
  { cluster, warnings }: Session,
  waves: readonly Wave[],
  { strategy, maxSurge }: UpgradeRequest,
): void {
  const members = cluster.nodes.all.filter(({ object }) => isControlPlane(object));
  const quorum = Math.floor(members.length / 2) + 1;
  const up = new Set(members.filter(({ alive }) => alive).map(({ name }) => name));
  const joinedAhead = strategy === 'REPLACE' ? maxSurge : 0;
  for (const [i, { nodes, startedAtSeconds }] of waves.entries()) {
    const away = nodes.filter((name) => up.has(name));
    const left = up.size - Math.max(0, away.length - joinedAhead);
    if (startedAtSeconds !== null && left < up.size && left < quorum) {
      const rest = `${left} of ${counted(members.length, 'control-plane node')}`;
      const message = `Wave ${i + 1} takes ${listed(away, 3)}, which leaves ${rest}, and etcd needs ${quorum}. Unless etcd runs elsewhere, nothing is evicted or scheduled until the wave ends.`;
      warnings.add('CONTROL_PLANE_QUORUM_LOST', null, message, 'ERROR');
      return;
    }
    for (const { name } of members) if (nodes.includes(name)) up.add(name);
  }
}
