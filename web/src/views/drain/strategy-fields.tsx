import type { JSX } from 'preact';
import type { WhenBlocked } from '../../../../src/engine/contract/upgrade.js';
import { Checkbox, NumberField, Select, TextField } from '../../ui/form.js';
import { cloudOf, type CloudSettings, isKubectl, STRATEGIES, type Strategy, type UpgradeFields } from './strategies.js';

const LABELS = Object.fromEntries(Object.entries(STRATEGIES).map(([strategy, { label }]) => [strategy, label]));

const CLOUD_NUMBERS = [
  ['maxUnavailable', 'Max unavailable'],
  ['maxSurge', 'Max surge'],
  ['soakSeconds', 'Soak (s)'],
] as const;

const ENDINGS: Readonly<Record<WhenBlocked, string>> = {
  STOP: 'Stop the upgrade',
  FORCE: 'Force the pods out',
  QUARANTINE: 'Leave the node, and go on',
};

interface Props {
  fields: UpgradeFields;
  edit: (fields: Partial<UpgradeFields>) => void;
}

function KubectlFields({ fields, edit }: Props): JSX.Element {
  return (
    <>
      <div class="pair">
        <NumberField
          whole
          label="Max unavailable"
          placeholder="1"
          value={fields.maxUnavailable}
          onChange={(maxUnavailable) => edit({ maxUnavailable })}
        />
        <NumberField
          whole
          label="Max surge"
          placeholder="0"
          value={fields.maxSurge}
          onChange={(maxSurge) => edit({ maxSurge })}
        />
      </div>
      <div>
        <Checkbox label="Keep my order" value={fields.keepOrder} onChange={(keepOrder) => edit({ keepOrder })} />
        <Checkbox
          label="Taint nodes that wait"
          value={fields.taintWaitingNodes}
          onChange={(taintWaitingNodes) => edit({ taintWaitingNodes })}
        />
      </div>
    </>
  );
}

function CloudFields({ fields, edit, cloud }: Props & { cloud: CloudSettings }): JSX.Element {
  const { numbers: defaults, endings } = cloud;
  const numbers = CLOUD_NUMBERS.filter(([name]) => name in defaults);
  return (
    <>
      {numbers.length > 0 && (
        <div class="pair">
          {numbers.map(([name, label]) => (
            <NumberField
              key={name}
              whole
              label={label}
              placeholder={String(defaults[name])}
              value={fields.cloud?.[name]}
              onChange={(value) => edit({ cloud: { ...fields.cloud, [name]: value } })}
            />
          ))}
          {'timeoutSeconds' in defaults && (
            <NumberField
              label="Timeout (s)"
              placeholder={String(defaults.timeoutSeconds)}
              value={fields.timeoutSeconds}
              onChange={(timeoutSeconds) => edit({ timeoutSeconds })}
            />
          )}
        </div>
      )}
      {endings.length > 1 && (
        <Select<WhenBlocked>
          label="When a budget blocks"
          options={Object.fromEntries(endings.map((ending) => [ending, ENDINGS[ending]]))}
          value={fields.cloud?.whenBlocked ?? endings[0]}
          onChange={(whenBlocked) => edit({ cloud: { ...fields.cloud, whenBlocked } })}
        />
      )}
    </>
  );
}

export function StrategyFields({ fields, edit }: Props): JSX.Element {
  const { strategy } = fields;
  const cloud = cloudOf(strategy);
  return (
    <div class="card stack">
      <h2>Waves</h2>
      <Select<Strategy>
        label="Strategy"
        options={LABELS}
        value={strategy}
        onChange={(next) => edit({ strategy: next, cloud: undefined })}
      />
      <p class="muted small">{STRATEGIES[strategy].course}</p>
      {isKubectl(strategy) && <KubectlFields fields={fields} edit={edit} />}
      {cloud && <CloudFields fields={fields} edit={edit} cloud={cloud} />}
      {strategy !== 'KARPENTER_DRIFT' && (
        <>
          <NumberField
            label="A node is away for (s)"
            placeholder="300"
            value={fields.nodeAwaySeconds}
            onChange={(nodeAwaySeconds) => edit({ nodeAwaySeconds })}
          />
          <TextField
            label="Context for the commands"
            placeholder="The current one"
            value={fields.context}
            onChange={(context) => edit({ context })}
          />
        </>
      )}
    </div>
  );
}
