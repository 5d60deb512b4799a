import type { JSX } from 'preact';
import type { MaxPodsRequest } from '../../../../src/engine/contract/providers.js';
import { Checkbox, NumberField, TextField } from '../../ui/form.js';
import type { Choice } from './providers.js';

const WORDS: Record<Choice, { label: string; placeholder?: string }> = {
  vcpu: { label: 'vCPUs, for a type that is not listed' },
  nodePodLimit: { label: 'Pods per node, as set on the cluster', placeholder: '64' },
  maxPods: { label: 'Max pods, as set on the pool', placeholder: "The provider's default" },
  serviceLimit: { label: 'Services', placeholder: '256' },
  containerCidr: { label: "The pods' range", placeholder: 'Such as 172.16.0.0/16' },
  nodeCidr: { label: "The nodes' subnet", placeholder: 'Such as 10.0.0.0/22' },
  enis: { label: "The type's ENIs", placeholder: 'From the table of types' },
  ipsPerEni: { label: 'IPs of one ENI', placeholder: 'From the table of types' },
  staticIp: { label: 'Static pod IPs' },
  singleEni: { label: 'One ENI only' },
  customNetworking: { label: 'Custom networking' },
};

interface Props {
  choice: Choice;
  form: MaxPodsRequest;
  onEdit: (fields: MaxPodsRequest) => void;
}

export function ChoiceField({ choice, form, onEdit }: Props): JSX.Element {
  const field = { ...WORDS[choice], onChange: (value: unknown): void => onEdit({ [choice]: value }) };
  switch (choice) {
    case 'containerCidr':
    case 'nodeCidr':
      return <TextField {...field} value={form[choice]} />;
    case 'staticIp':
    case 'singleEni':
    case 'customNetworking':
      return <Checkbox {...field} value={form[choice]} />;
    default:
      return <NumberField {...field} whole value={form[choice]} />;
  }
}
