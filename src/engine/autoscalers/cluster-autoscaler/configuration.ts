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
  return { options, groups, expander, warnings: warnings.list() };
}
