import type { JSX } from 'preact';
import { useContext, useState } from 'preact/hooks';
import type { ClusterSettings } from '../../../../src/engine/contract/settings.js';
import { clusterPath, rest } from '../../api/client.js';
import { useRest } from '../../api/use-query.js';
import { type Field, patchOf, type Texts, textsOf, type Values } from '../../lib/fields.js';
import { MayAdminister } from '../../shell/access.js';
import { FieldsForm } from '../../ui/fields-form.js';
import { Card } from '../../ui/parts.js';
import { Await } from '../../ui/states.js';
import * as forms from './fields.js';
import { NamedList } from './named-list.js';

interface Cluster {
  name: string;
  labels: Values;
  settings: ClusterSettings;
}

interface SectionProps {
  title: string;
  about: string;
  fields: readonly Field[];
  values?: Values;
  save?: (patch: Values) => Promise<void>;
}

function Section({ title, about, fields, values, save }: SectionProps): JSX.Element {
  const [isSaved, setIsSaved] = useState(false);
  const submit = async (texts: Texts): Promise<void> => {
    await save?.(patchOf(fields, values ?? {}, texts));
    setIsSaved(true);
  };
  return (
    <Card title={title}>
      <p class="muted">{about}</p>
      <FieldsForm
        fields={fields}
        initial={textsOf(fields, values ?? {})}
        action="Save"
        readOnly={!save}
        note={isSaved && 'Saved.'}
        onSubmit={submit}
      />
    </Card>
  );
}

/** The route for labels takes no merge patch. */
function labelChange(patch: Values, before: Values): object {
  const changed =
    patch.labels === null ? Object.keys(before).map((key) => [key, null] as const) : Object.entries(patch.labels ?? {});
  return {
    set: Object.fromEntries(changed.filter(([, value]) => value !== null)),
    remove: changed.flatMap(([key, value]) => (value === null ? key : [])),
  };
}

const withoutNulls = (_: string, value: unknown): unknown => value ?? undefined;

function Settings({ initial }: { initial: Cluster }): JSX.Element {
  const [{ name, labels, settings }, setCluster] = useState(initial);
  const mayChange = useContext(MayAdminister);
  const saving = (route: string, bodyOf: (patch: Values) => object): SectionProps['save'] =>
    mayChange
      ? async (patch) => setCluster(await rest(clusterPath(name, route), { method: 'PATCH', body: bodyOf(patch) }))
      : undefined;
  const under = (key: keyof ClusterSettings): SectionProps['save'] => saving('settings', (patch) => ({ [key]: patch }));

  return (
    <div class="stack">
      <div>
        <h1>Settings of {name}</h1>
        <p class="muted">
          What a dump cannot say. A change holds from the next question on; saved plans stay as they are.
          {!mayChange && ' Changing them needs a token with the ADMIN role.'}
        </p>
      </div>
      <div class="halves">
        <div class="stack">
          <Section
            title="Autoscaler"
            about="Overrides what the snapshot shows. These flags win over the program's own."
            fields={forms.AUTOSCALER_FIELDS}
            values={settings.autoscaler}
            save={under('autoscaler')}
          />
          <NamedList
            title="Node pools"
            about="The bounds of pools, and pools that no provider's label shows."
            suggests="pools"
            fields={forms.POOL_FIELDS}
            entries={settings.nodePools ?? []}
            save={under('nodePools')}
          />
          <NamedList
            title="Instance types"
            about="Your own prices, and types that Stowage does not know."
            suggests="instanceTypes"
            fields={forms.INSTANCE_TYPE_FIELDS}
            entries={settings.instanceTypes ?? []}
            save={under('instanceTypes')}
          />
          <Section
            title="Prices"
            about="List prices fill the gaps in your own only if both are in one currency."
            fields={forms.PRICING_FIELDS}
            values={settings.pricing}
            save={under('pricing')}
          />
        </div>
        <div class="stack">
          <Section
            title="Labels"
            about="They select the cluster in the fleet."
            fields={[forms.LABELS_FIELD]}
            values={{ labels }}
            save={saving('labels', (patch) => labelChange(patch, labels))}
          />
          <Section
            title="Control plane"
            about="Which version's rules the answers follow."
            fields={forms.CONTROL_PLANE_FIELDS}
            values={settings}
            save={saving('settings', (patch) => patch)}
          />
          <Section
            title="Network"
            about="How pods get their addresses."
            fields={forms.NETWORK_FIELDS}
            values={settings.network}
            save={under('network')}
          />
          <Section
            title="Retention"
            about="Snapshots beyond either bound are deleted for good, but never the latest, nor one that a plan uses."
            fields={forms.RETENTION_FIELDS}
            values={settings.retention}
            save={under('retention')}
          />
        </div>
      </div>
      <details class="card">
        <summary>All settings, with those that only the API changes</summary>
        <pre tabIndex={0}>{JSON.stringify(settings, withoutNulls, 2)}</pre>
      </details>
    </div>
  );
}

export function SettingsView({ cluster }: { cluster: string }): JSX.Element {
  const loaded = useRest<Cluster>(clusterPath(cluster));
  return <Await loaded={loaded}>{(initial) => <Settings initial={initial} />}</Await>;
}
