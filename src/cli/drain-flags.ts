import type { Command } from 'commander';
import type { DrainFlags } from '../engine/contract/drain.js';
import { duration, wholeNumber } from './flags.js';

export interface KubectlDrainFlags {
  readonly selector?: string;
  readonly ignoreDaemonsets?: boolean;
  readonly deleteEmptydirData?: boolean;
  readonly force?: boolean;
  readonly gracePeriod?: number;
  readonly timeout?: number;
  readonly podSelector?: string;
  readonly disableEviction?: boolean;
  readonly skipWaitForDeleteTimeout?: number;
}

/** The flags of `kubectl drain`, under its names. */
export function addDrainFlags(command: Command, { selects = true } = {}): Command {
  if (selects) command.option('-l, --selector <labels>', 'the nodes, by label');
  return command
    .option('--ignore-daemonsets', 'leave DaemonSet pods where they are')
    .option('--delete-emptydir-data', 'also evict pods that have an emptyDir')
    .option('--force', 'also evict pods that have no controller')
    .option('--grace-period <seconds>', "override each pod's grace period", wholeNumber)
    .option('--timeout <duration>', 'give up on a node after this long', duration)
    .option('--pod-selector <labels>', 'drain only these pods')
    .option('--disable-eviction', 'delete pods, which ignores budgets')
    .option('--skip-wait-for-delete-timeout <seconds>', 'ignore pods that are overdue by more than this', wholeNumber);
}

export function drainFields(flags: KubectlDrainFlags, nodes: readonly string[] = []): Partial<DrainFlags> & object {
  const target = { selector: flags.selector, nodes: nodes.length === 0 ? undefined : nodes.map(withoutKind) };
  return {
    ...Object.fromEntries(Object.entries(target).filter(([, value]) => value !== undefined)),
    ignoreDaemonSets: flags.ignoreDaemonsets,
    deleteEmptyDirData: flags.deleteEmptydirData,
    force: flags.force,
    gracePeriodSeconds: flags.gracePeriod,
    timeoutSeconds: flags.timeout,
    podSelector: flags.podSelector,
    disableEviction: flags.disableEviction,
    skipWaitForDeleteTimeoutSeconds: flags.skipWaitForDeleteTimeout,
  };
}

/** `kubectl get nodes -o name` prints `node/worker-1`. */
function withoutKind(node: string): string {
  return node.replace(/^(?:nodes?|no)\//, '');
}
