import type { JSX } from 'preact';
import { type InputOf, useQuestion } from '../../api/use-question.js';
import { Checkbox, NumberField, Segmented, Select, TextField } from '../../ui/form.js';

const GROWTHS = { maximum: 'To their maximum', multiplier: 'By a factor' };
const NO_ZONE = '';

interface Override {
  kind?: string;
  namespace?: string;
  name?: string;
  replicas?: number;
}

export interface PeakDraft {
  growth: keyof typeof GROWTHS;
  multiplier?: number;
  namespaces?: string;
  lostZone?: string;
  nodeDeletedAfterSeconds?: number;
  autoscale: boolean;
  overrides: Override[];
}

export const BLANK: PeakDraft = { growth: 'maximum', multiplier: 2, autoscale: true, overrides: [] };

/** Null while a field that is needed is empty. What the form hides does not count. */
export function requestOf(draft: PeakDraft): InputOf<'peak'> | null {
  const { growth, multiplier, lostZone, nodeDeletedAfterSeconds, autoscale } = draft;
  const namespaces = draft.namespaces?.match(/[^\s,]+/g) ?? undefined;
  const overrides = draft.overrides.flatMap(({ kind, namespace, name, replicas }) =>
    name?.trim() && replicas !== undefined
      ? { workload: { kind: kind?.trim(), namespace, name: name.trim() }, replicas }
      : [],
  );
  if (overrides.length < draft.overrides.length || (growth === 'multiplier' && multiplier === undefined)) return null;
  return {
    namespaces,
    ...(growth === 'multiplier' && { multiplier }),
    ...(overrides.length > 0 && { overrides }),
    ...(lostZone && { lostZone, nodeDeletedAfterSeconds }),
    ...(!autoscale && { autoscale }),
  };
}

interface Props<Value> {
  value: Value;
  onChange: (value: Value) => void;
}

function Overrides({ value, onChange }: Props<Override[]>): JSX.Element {
  return (
    <ul class="stack tight overrides" aria-label="Single workloads">
      {value.map((override, index) => {
        const edit = (fields: Override): void => onChange(value.with(index, { ...override, ...fields }));
        return (
          <li key={index} class="pair">
            <TextField
              label="Namespace"
              placeholder="default"
              value={override.namespace}
              onChange={(namespace) => edit({ namespace })}
            />
            <TextField label="Name" value={override.name} onChange={(name) => edit({ name })} />
            <TextField
              label="Kind"
              placeholder="Deployment"
              value={override.kind}
              onChange={(kind) => edit({ kind })}
            />
            <NumberField label="Replicas" whole value={override.replicas} onChange={(replicas) => edit({ replicas })} />
            <button type="button" onClick={() => onChange(value.toSpliced(index, 1))}>
              Remove
            </button>
          </li>
        );
      })}
      <li class="stack">
        <button type="button" onClick={() => onChange([...value, {}])}>
          Set one workload's replicas
        </button>
      </li>
    </ul>
  );
}

export function PeakFields({ value, onChange }: Props<PeakDraft>): JSX.Element {
  const edit = (fields: Partial<PeakDraft>): void => onChange({ ...value, ...fields });
  const rows = useQuestion('capacity', { groupBy: 'zone', resources: ['pods'] }).data?.answer.rows ?? [];
  const zones = [...rows.map(({ group }) => group), value.lostZone].flatMap((zone) => (zone ? [[zone, zone]] : []));
  return (
    <>
      <h2>Workloads grow</h2>
      <Segmented
        label="Workloads grow"
        options={GROWTHS}
        value={value.growth}
        onChange={(growth) => edit({ growth })}
      />
      {value.growth === 'multiplier' ? (
        <NumberField label="Factor" value={value.multiplier} onChange={(multiplier) => edit({ multiplier })} />
      ) : (
        <p class="muted small">Each workload with an HPA or a KEDA ScaledObject goes to the most that it allows.</p>
      )}
      <TextField
        label="Only in these namespaces"
        placeholder="All"
        value={value.namespaces}
        onChange={(namespaces) => edit({ namespaces })}
      />
      <Select<string>
        label="A zone fails meanwhile"
        options={{ [NO_ZONE]: 'None', ...(Object.fromEntries(zones) as Record<string, string>) }}
        value={value.lostZone ?? NO_ZONE}
        onChange={(lostZone) => edit({ lostZone })}
      />
      {value.lostZone && (
        <NumberField
          label="Seconds until its nodes are deleted"
          placeholder="Never"
          value={value.nodeDeletedAfterSeconds}
          onChange={(nodeDeletedAfterSeconds) => edit({ nodeDeletedAfterSeconds })}
        />
      )}
      <Checkbox
        label="A node autoscaler may act"
        value={value.autoscale}
        onChange={(autoscale) => edit({ autoscale })}
      />
      <Overrides value={value.overrides} onChange={(overrides) => edit({ overrides })} />
    </>
  );
}
