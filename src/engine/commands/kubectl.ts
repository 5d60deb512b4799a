import { shellLine } from '../base/shell.js';
import type { CommandFlags, DrainFlags } from '../contract/drain.js';
import { isSubdomain } from '../kubernetes/names.js';

export function kubectl({ context }: CommandFlags, ...words: readonly string[]): string {
  return shellLine(['kubectl', ...(context === undefined ? [] : [`--context=${context}`]), ...words]);
}

/** A selector may have line breaks and tabs, which a terminal would act on. */
export function onOneLine(selector: string): string {
  return selector.replace(/\s/g, ' ');
}

/** `targets` are node names, or `-l` and a selector. */
export function kubectlDrain(targets: readonly string[], flags: DrainFlags & CommandFlags): string {
  const { gracePeriodSeconds, timeoutSeconds, podSelector, skipWaitForDeleteTimeoutSeconds: patience } = flags;
  const words = [
    flags.ignoreDaemonSets && '--ignore-daemonsets',
    flags.deleteEmptyDirData && '--delete-emptydir-data',
    flags.force && '--force',
    gracePeriodSeconds >= 0 && `--grace-period=${gracePeriodSeconds}`,
    timeoutSeconds > 0 && `--timeout=${timeoutSeconds}s`,
    podSelector !== undefined && `--pod-selector=${onOneLine(podSelector)}`,
    flags.disableEviction && '--disable-eviction',
    patience > 0 && `--skip-wait-for-delete-timeout=${patience}`,
  ];
  return kubectl(flags, 'drain', ...targets, ...words.filter((word) => word !== false));
}

/**
 * What stands in for every command if one of the nodes has a name that Kubernetes refuses, as it may in a stored
 * snapshot. Quoting is not enough: kubectl itself reads `--all` as a flag, `a/b` as a kind, and `a-` as a taint.
 */
export function refusalOf(nodes: readonly string[]): string | undefined {
  const name = nodes.find((node) => !isSubdomain(node));
  if (name === undefined) return undefined;
  const legible = name.replace(/[^\w ./:-]/g, '?');
  return `${shellLine(['echo', `No commands: a real node cannot have the name "${legible}".`])} >&2; false`;
}
