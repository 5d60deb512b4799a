import type { JSX } from 'preact';
import { useQuery } from '../../api/use-query.js';
import {
  InstanceTypesDocument,
  MaxPodsDocument,
  type MaxPodsQuery,
  type NetworkMode,
} from '../../generated/graphql.js';
import { bytes, number, plural, sentence } from '../../lib/format.js';
import { useDraft, useSettled } from '../../lib/hooks.js';
import { Checkbox, Form, NumberField, Select, TextField } from '../../ui/form.js';
import { Badge, Card, ShortList, Stat, Verdict } from '../../ui/parts.js';
import { Await } from '../../ui/states.js';

const MODES: Partial<Record<NetworkMode, string>> = {
  GLOBAL_ROUTER: 'GlobalRouter',
  VPC_CNI: 'VPC-CNI, shared ENIs',
  VPC_CNI_EXCLUSIVE: 'VPC-CNI, one ENI a pod',
  MIXED: 'GlobalRouter with VPC-CNI',
  CILIUM_OVERLAY: 'Cilium overlay',
};

interface Calculator {
  networkMode: NetworkMode;
  instanceType?: string;
  vcpu?: number;
  nodePodLimit?: number;
  serviceLimit?: number;
  containerCidr?: string;
  singleEni?: boolean;
  staticIp?: boolean;
}

const usesRange = (mode: NetworkMode): boolean => !mode.startsWith('VPC_CNI');
const sharesEnis = (mode: NetworkMode): boolean => mode === 'VPC_CNI' || mode === 'MIXED';

/** What was typed into a field that the mode hides must not count. */
function shownFields({ containerCidr, serviceLimit, singleEni, staticIp, ...always }: Calculator): Calculator {
  return {
    ...always,
    ...(usesRange(always.networkMode) && { containerCidr, serviceLimit }),
    ...(sharesEnis(always.networkMode) && { singleEni, staticIp }),
  };
}

function Answer({ answer }: { answer: MaxPodsQuery['maxPods'] }): JSX.Element {
  const { maxPods, podIps, eniIps, maxNodes, fallback, figures } = answer;
  const lacksIps = podIps < maxPods;
  return (
    <div class="stack">
      <Verdict
        tone={lacksIps || fallback ? 'warn' : 'good'}
        title={`${plural(Math.min(maxPods, podIps), 'pod')} a node`}
      >
        {lacksIps
          ? 'Addresses run out before slots do. The scheduler counts only slots, so further pods get a node and never start.'
          : 'Every slot has an address.'}
        {fallback && " The table lacks this instance type, so TKE's defaults were used."}
      </Verdict>
      <div class="stats">
        <Stat label="Pod slots" value={number(maxPods)} />
        <Stat label="Pod IPs" value={number(podIps)} />
        {eniIps !== null && <Stat label="ENI IPs" value={number(eniIps)} />}
        {maxNodes !== null && <Stat label="Nodes in the range" value={number(maxNodes)} />}
      </div>
      <Card title="How it is worked out">
        <ShortList items={figures}>
          {({ name, value, arithmetic, basis, source }) => (
            <>
              <div>
                <strong>
                  {name}: {/memory/i.test(name) ? bytes(value) : value.toLocaleString('en')}
                </strong>
                <p>{arithmetic}</p>
                <p class="muted small">{source}</p>
              </div>
              <Badge tone={basis === 'ESTIMATE' || basis === 'FALLBACK' ? 'warn' : 'plain'}>{sentence(basis)}</Badge>
            </>
          )}
        </ShortList>
      </Card>
    </div>
  );
}

export function MaxPodsView(): JSX.Element {
  const [form, setForm] = useDraft<Calculator>('max-pods', { networkMode: 'VPC_CNI', instanceType: 'S5.LARGE8' });
  const settled = useSettled(form);
  const loaded = useQuery(MaxPodsDocument, { provider: 'TKE', ...shownFields(settled) });
  const types = useQuery(InstanceTypesDocument, { search: settled.instanceType }).data?.instanceTypes.nodes;
  const edit = (fields: Partial<Calculator>): void => setForm({ ...form, ...fields });

  return (
    <div class="split">
      <Form class="card stack">
        <h2>Max pods on TKE</h2>
        <Select
          label="Network mode"
          options={MODES}
          value={form.networkMode}
          onChange={(networkMode) => edit({ networkMode })}
        />
        <TextField
          label="Instance type"
          list="instance-types"
          value={form.instanceType}
          onChange={(instanceType) => edit({ instanceType })}
        />
        <datalist id="instance-types">
          {types?.map(({ name, vcpu, memory }) => (
            <option key={name} value={name} label={`${vcpu} vCPU, ${bytes(memory)}`} />
          ))}
        </datalist>
        <NumberField
          label="vCPUs, for a type that is not listed"
          value={form.vcpu}
          onChange={(vcpu) => edit({ vcpu })}
        />
        <NumberField
          label="Pods per node, as set on the cluster"
          placeholder="64"
          value={form.nodePodLimit}
          onChange={(nodePodLimit) => edit({ nodePodLimit })}
        />
        {usesRange(form.networkMode) && (
          <div class="pair">
            <TextField
              label="Container range"
              placeholder="172.16.0.0/16"
              value={form.containerCidr}
              onChange={(containerCidr) => edit({ containerCidr })}
            />
            <NumberField
              label="Services"
              placeholder="256"
              value={form.serviceLimit}
              onChange={(serviceLimit) => edit({ serviceLimit })}
            />
          </div>
        )}
        {sharesEnis(form.networkMode) && (
          <div class="pair">
            <Checkbox label="Static pod IPs" value={form.staticIp} onChange={(staticIp) => edit({ staticIp })} />
            <Checkbox label="One ENI only" value={form.singleEni} onChange={(singleEni) => edit({ singleEni })} />
          </div>
        )}
      </Form>
      <Await loaded={loaded}>{({ maxPods }) => <Answer answer={maxPods} />}</Await>
    </div>
  );
}
