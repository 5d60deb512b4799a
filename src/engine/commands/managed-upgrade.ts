import { orExit, shellLine, subshell } from '../base/shell.js';
import type { UpgradeAnswer, UpgradeSettings } from '../contract/upgrade.js';
import type { CallTarget, ManagedUpgrade } from '../providers/index.js';

export type Commands = Pick<UpgradeAnswer, 'command' | 'noCommandReason'>;

/** A cloud's tool would read a name that starts with a hyphen as a flag, however it is quoted. */
const POOL_NAME = /^[A-Za-z\d][\w.-]*$/;
const UNPRINTABLE = /[\p{C}\p{Zl}\p{Zp}]/u;

export function noCommand(reason: string): Commands {
  return { command: '', noCommandReason: reason };
}

/** The cloud's own calls: for each pool, one that sets what was simulated and one that starts the upgrade. */
export function cloudCommands(
  cloud: ManagedUpgrade,
  targets: readonly CallTarget[],
  settings: UpgradeSettings,
): Commands {
  const lines: string[] = [];
  for (const target of targets) {
    const call = cloud.call(target, settings);
    if (typeof call === 'string') return noCommand(call);
    if (!POOL_NAME.test(target.pool) || call.flat().some((word) => UNPRINTABLE.test(word))) {
      return noCommand("The nodes' labels hold a name that no real pool or cluster can have.");
    }
    lines.push(...call.map((words) => orExit(shellLine(words))));
  }
  return { command: subshell(lines).join('\n'), noCommandReason: null };
}
