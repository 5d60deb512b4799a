import type { JSX } from 'preact';
import { type InputOf, useFormQuestion } from '../../api/use-question.js';
import { useDraft } from '../../lib/hooks.js';
import { Answer } from '../../ui/answer.js';
import { Form, NumberField, Select } from '../../ui/form.js';
import { Card } from '../../ui/parts.js';
import { Await, Empty } from '../../ui/states.js';
import { DrainFlags, type Flags, USUAL_FLAGS } from '../drain/drain-flags.js';
import { type NamedNode, poolOptions, useNodes } from '../drain/use-nodes.js';
import { MigrateResult } from './migrate-result.js';
import { TypePicker } from './type-picker.js';

interface Fields extends Flags {
  pool?: string;
  instanceTypes: string[];
  waveSize?: number;
  fillPercent?: number;
}

const INVITATION = (
  <Empty title="What would another instance type take?">
    Pick a pool and some types. Stowage sizes the pool on each, and simulates the move. Pick its present type too, to
    tell the gain of a new type from that of fewer nodes.
  </Empty>
);

function requestOf(pool: string, { fillPercent, ...fields }: Fields): InputOf<'migrate'> | null {
  if (fields.instanceTypes.length === 0) return null;
  return { ...fields, pool, maxUtilization: fillPercent === undefined ? undefined : fillPercent / 100 };
}

function Planner({ cluster, nodes }: { cluster: string; nodes: NamedNode[] }): JSX.Element {
  const [fields, setFields] = useDraft<Fields>(`migrate/${cluster}`, { ...USUAL_FLAGS, instanceTypes: [] });
  const edit = (edited: Partial<Fields>): void => setFields({ ...fields, ...edited });
  const pools = poolOptions(nodes);
  const pool = Object.keys(pools).find((name) => name === fields.pool) ?? Object.keys(pools)[0];
  const request = pool === undefined ? null : requestOf(pool, fields);
  const question = useFormQuestion('migrate', request);
  if (pool === undefined) {
    return (
      <Empty title="This cluster has no node pool">
        Pools are found from the nodes' labels, or named in the cluster's settings.
      </Empty>
    );
  }
  return (
    <div class="split">
      <Form class="stack" asks onSubmit={() => question.submit()}>
        <Card title="Move a pool">
          <Select label="Pool" options={pools} value={pool} onChange={(next) => edit({ pool: next })} />
          <TypePicker
            present={nodes.find((node) => node.pool === pool)?.instanceType ?? ''}
            picked={fields.instanceTypes}
            onChange={(instanceTypes) => edit({ instanceTypes })}
          />
          <div class="pair">
            <NumberField
              whole
              label="Nodes in a wave"
              placeholder="1"
              value={fields.waveSize}
              onChange={(waveSize) => edit({ waveSize })}
            />
            <NumberField
              label="Fill up to (%)"
              placeholder="100"
              value={fields.fillPercent}
              onChange={(fillPercent) => edit({ fillPercent })}
            />
          </div>
          <button class="primary" disabled={request === null}>
            Compare
          </button>
        </Card>
        <DrainFlags flags={fields} edit={edit} withoutSelector />
      </Form>
      <Answer question={question} invitation={INVITATION}>
        {(answer, asked) => <MigrateResult answer={answer} request={asked} />}
      </Answer>
    </div>
  );
}

export function MigrateView({ cluster }: { cluster: string }): JSX.Element {
  const loaded = useNodes();
  return <Await loaded={loaded}>{({ nodeRows }) => <Planner cluster={cluster} nodes={nodeRows} />}</Await>;
}
