import type { JSX } from 'preact';
import { Checkbox, NumberField, TextField } from '../../ui/form.js';

export interface Flags {
  ignoreDaemonSets?: boolean;
  deleteEmptyDirData?: boolean;
  force?: boolean;
  disableEviction?: boolean;
  gracePeriodSeconds?: number;
  timeoutSeconds?: number;
  podSelector?: string;
  skipWaitForDeleteTimeoutSeconds?: number;
}

/** Without it kubectl refuses nearly every node. */
export const USUAL_FLAGS: Flags = { ignoreDaemonSets: true };

const SWITCHES = [
  ['ignoreDaemonSets', '--ignore-daemonsets'],
  ['deleteEmptyDirData', '--delete-emptydir-data'],
  ['force', '--force'],
  ['disableEviction', '--disable-eviction'],
] as const;

interface Props {
  flags: Flags;
  edit: (flags: Flags) => void;
  /** For a plan that deletes its nodes, and so must move every pod. */
  withoutSelector?: boolean;
}

export function DrainFlags({ flags, edit, withoutSelector }: Props): JSX.Element {
  return (
    <div class="card stack">
      <h2>kubectl's flags</h2>
      <div>
        {SWITCHES.map(([name, label]) => (
          <Checkbox key={name} label={label} value={flags[name]} onChange={(on) => edit({ [name]: on })} />
        ))}
      </div>
      <div class="pair">
        <NumberField
          whole
          label="Grace period (s)"
          placeholder="Each pod's"
          value={flags.gracePeriodSeconds}
          onChange={(gracePeriodSeconds) => edit({ gracePeriodSeconds })}
        />
        <NumberField
          label="Timeout (s)"
          placeholder="Never"
          value={flags.timeoutSeconds}
          onChange={(timeoutSeconds) => edit({ timeoutSeconds })}
        />
      </div>
      <NumberField
        whole
        label="Skip pods overdue by (s)"
        placeholder="Wait for all"
        value={flags.skipWaitForDeleteTimeoutSeconds}
        onChange={(skipWaitForDeleteTimeoutSeconds) => edit({ skipWaitForDeleteTimeoutSeconds })}
      />
      {!withoutSelector && (
        <TextField
          label="Pod selector"
          placeholder="Every pod"
          value={flags.podSelector}
          onChange={(podSelector) => edit({ podSelector })}
        />
      )}
    </div>
  );
}
