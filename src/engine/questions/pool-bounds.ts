import { nodeGroupsIn } from '../autoscalers/cluster-autoscaler/index.js';
import { InputError } from '../base/input-error.js';
import { listed } from '../base/words.js';
import type { Change } from '../contract/changes.js';
import type { Cluster } from '../model/cluster.js';
import { nodePoolsOf } from '../providers/index.js';

/** `path` names the request field. */
export function setPoolBounds(cluster: Cluster, change: NonNullable<Change['setPoolBounds']>, path: string): void {
  const { settings, snapshotNodes } = cluster;
  const { pool: name } = change;
  const groups = nodeGroupsIn(cluster);
  const names = [...new Set([...groups, ...nodePoolsOf(snapshotNodes, settings)].map((pool) => pool.name))];
  if (!names.includes(name)) {
    const known = names.length === 0 ? 'no pools' : listed(names, 10);
    throw InputError.at('POOL_NOT_FOUND', `${path}.pool`, `There is no pool "${name}"; the cluster has ${known}`);
  }
  const pools = settings.nodePools ?? [];
  const before = pools.find((pool) => pool.name === name);
  const { minNodes = before?.minNodes, maxNodes = before?.maxNodes } = change;
  const group = groups.find((it) => it.name === name);
  const [min, max] = [minNodes ?? group?.min ?? 0, maxNodes ?? group?.max ?? Infinity];
  if (min > max) throw InputError.at('INVALID_CHANGE', path, `The minimum of ${min} is above the maximum of ${max}`);
  const after = { ...before, name, minNodes, maxNodes };
  const nodePools = before ? pools.map((pool) => (pool === before ? after : pool)) : [...pools, after];
  cluster.journal.set(cluster, 'settings', { ...settings, nodePools });
}
