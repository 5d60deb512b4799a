import type { DrainFlags } from '../../contract/drain.js';

/** Names come from a dump, so anything that a shell could act on is quoted. */
export function shellWord(word: string): string {
  return /^[\w@%+=:,./-]+$/.test(word) ? word : `'${word.replaceAll("'", `'\\''`)}'`;
}

/** The command that a plan stands for. `targets` are node names, or `-l` and a selector. */
export function drainCommand(targets: readonly string[], flags: DrainFlags): string {
  const { gracePeriodSeconds, timeoutSeconds, podSelector, skipWaitForDeleteTimeoutSeconds: patience } = flags;
  const words = [
    ...targets,
    flags.ignoreDaemonSets && '--ignore-daemonsets',
    flags.deleteEmptyDirData && '--delete-emptydir-data',
    flags.force && '--force',
    gracePeriodSeconds >= 0 && `--grace-period=${gracePeriodSeconds}`,
    timeoutSeconds > 0 && `--timeout=${timeoutSeconds}s`,
    podSelector !== undefined && `--pod-selector=${podSelector}`,
    flags.disableEviction && '--disable-eviction',
    patience > 0 && `--skip-wait-for-delete-timeout=${patience}`,
  ];
  return ['kubectl', 'drain', ...words.filter((word) => word !== false).map(shellWord)].join(' ');
}
