import type { JSX } from 'preact';
import type {
  InstanceType,
  MaxPodsAnswer,
  MaxPodsRequest,
  NetworkMode,
  ProviderName,
} from '../../../../src/engine/contract/providers.js';
import { useRest } from '../../api/use-query.js';
import { bytes } from '../../lib/format.js';
import { useDraft, useSettled } from '../../lib/hooks.js';
import { Form, Select, TextField } from '../../ui/form.js';
import { Await } from '../../ui/states.js';
import { ChoiceField } from './choice-field.js';
import { MaxPodsResult } from './max-pods-result.js';
import { PROVIDERS } from './providers.js';

const MOST_SUGGESTIONS = 50;

type Calculator = MaxPodsRequest & { networkMode: NetworkMode };

function pathOf(
  provider: ProviderName,
  route: string,
  fields: Record<string, string | number | boolean | undefined>,
): string {
  const given = Object.entries(fields).map(([name, value]) => [name, String(value ?? '').trim()]);
  const query = new URLSearchParams(given.filter(([, text]) => text !== ''));
  return `v1/providers/${provider.toLowerCase()}/${route}?${query.toString()}`;
}

function labelsOf<Key extends string>(table: Partial<Record<Key, { label: string }>>): Partial<Record<Key, string>> {
  const keys = Object.keys(table) as Key[];
  return Object.fromEntries(keys.map((key) => [key, table[key]?.label])) as Partial<Record<Key, string>>;
}

export function MaxPodsView(): JSX.Element {
  const [provider, setProvider] = useDraft<ProviderName>('max-pods/provider', 'EKS');
  const [forms, setForms] = useDraft<Partial<Record<ProviderName, Calculator>>>('max-pods/forms', {});
  const { modes, example } = PROVIDERS[provider];
  const form: Calculator = forms[provider] ?? example;
  const { networkMode, instanceType, kubernetesVersion } = form;
  const choices = modes[networkMode]?.choices ?? [];
  // What was typed into a field that the mode hides must not count.
  const chosen = Object.fromEntries(choices.map((choice) => [choice, form[choice]]));
  const path = pathOf(provider, 'max-pods', { networkMode, instanceType, kubernetesVersion, ...chosen });
  const loaded = useRest<MaxPodsAnswer>(useSettled(path));
  const search = pathOf(provider, 'instance-types', { search: instanceType, limit: MOST_SUGGESTIONS });
  const types = useRest<{ items: InstanceType[] }>(useSettled(search)).data?.items;
  const edit = (fields: MaxPodsRequest): void => setForms({ ...forms, [provider]: { ...form, ...fields } });

  return (
    <div class="split">
      <Form class="card stack">
        <h2>How many pods does a node hold?</h2>
        <Select label="Provider" options={labelsOf(PROVIDERS)} value={provider} onChange={setProvider} />
        <Select
          label="Network mode"
          options={labelsOf(modes)}
          value={networkMode}
          onChange={(mode) => edit({ networkMode: mode })}
        />
        <TextField
          label="Instance type"
          list="instance-types"
          value={instanceType}
          onChange={(name) => edit({ instanceType: name })}
        />
        <datalist id="instance-types">
          {types?.map(({ name, vcpu, memory }) => (
            <option key={name} value={name} label={`${vcpu} vCPU, ${bytes(memory)}`} />
          ))}
        </datalist>
        {choices.map((choice) => (
          <ChoiceField key={choice} choice={choice} form={form} onEdit={edit} />
        ))}
        <TextField
          label="Kubernetes version"
          placeholder="The newest"
          value={kubernetesVersion}
          onChange={(version) => edit({ kubernetesVersion: version })}
        />
      </Form>
      <Await loaded={loaded}>{(answer) => <MaxPodsResult answer={answer} />}</Await>
    </div>
  );
}
