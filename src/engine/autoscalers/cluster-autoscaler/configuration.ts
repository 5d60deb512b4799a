import type { Warning } from '../../contract/common.js';
import type { Cluster } from '../../model/cluster.js';
import { Warnings } from '../../model/warnings.js';
import { chainOf, type Expander } from './expanders.js';
import { NodeGroups } from './node-groups.js';
import { type Options, readOptions } from './options.js';

/** All that one cluster tells the program. */
export interface Configuration {
  readonly options: Options;
  readonly groups: NodeGroups;
  readonly expander: Expander;
  readonly warnings: readonly Warning[];
}

export function configurationOf(cluster: Cluster): Configuration {
  const warnings = new Warnings();
  const options = readOptions(cluster, warnings);
  const groups = new NodeGroups(cluster, options, warnings);
  const expander = chainOf(options.expanders, cluster, warnings);
  if (options.enforcesMinimum) warnOfShortGroups(groups, warnings);
  return { options, groups, expander, warnings: warnings.list() };
}

/** The flag does nothing once every group has its minimum, which is nearly always. */
function warnOfShortGroups({ all }: NodeGroups, warnings: Warnings): void {
  for (const { name, members, min } of all.filter((group) => group.members.length < group.min)) {
    const message =
      `The group ${name} has ${members.length} of its minimum of ${min} nodes. Under --enforce-node-group-min-size ` +
      'the rest come even if no pod waits, and the answer leaves those out.';
    warnings.add('NODE_GROUP_BELOW_MINIMUM', name, message);
  }
}
