import type { JSX } from 'preact';
import type { Survival } from '../../../../src/engine/contract/consolidate.js';
import { type InputOf, useFormQuestion } from '../../api/use-question.js';
import { useDraft } from '../../lib/hooks.js';
import { Answer } from '../../ui/answer.js';
import { Checkbox, Form, NumberField, Select, TextField } from '../../ui/form.js';
import { Card } from '../../ui/parts.js';
import { Empty } from '../../ui/states.js';
import { DrainFlags, USUAL_FLAGS } from '../drain/drain-flags.js';
import { NodePicker } from '../drain/node-picker.js';
import { type NamedNode, poolOptions, useNodes } from '../drain/use-nodes.js';
import { TypePicker } from '../migrate/type-picker.js';
import { ConsolidateResult } from './consolidate-result.js';

type Fields = InputOf<'consolidate'>;

const SURVIVALS = [
  ['NODE', 'Survive the loss of any node'],
  ['ZONE', 'Survive the loss of any zone'],
  ['PEAK', 'Survive every HPA at its maximum'],
] as const satisfies readonly (readonly [Survival, string])[];

const INVITATION = (
  <Empty title="Which nodes could go?">
    Stowage looks for the cheapest cluster that still works, and proves the way there by simulating its drains.
  </Empty>
);

interface Props {
  fields: Fields;
  edit: (fields: Fields) => void;
  nodes: readonly NamedNode[];
}

function NewNodes({ fields: { candidates, pools }, edit, nodes }: Props): JSX.Element {
  const model = nodes.find(({ pool }) => pools === undefined || pool === pools[0]);
  return (
    <>
      <Checkbox
        label="Allow new nodes of any priced type"
        value={candidates === undefined}
        onChange={(on) => edit({ candidates: on ? undefined : [] })}
      />
      {candidates && (
        <>
          <p class="muted small">Only the types that you pick may be added.</p>
          <TypePicker
            present={model?.instanceType ?? ''}
            picked={candidates.flatMap(({ instanceType }) => instanceType ?? [])}
            onChange={(types) => edit({ candidates: types.map((instanceType) => ({ instanceType })) })}
          />
        </>
      )}
    </>
  );
}

function PoolMinimums({ fields: { minNodes = [] }, edit, nodes }: Props): JSX.Element | null {
  const pools = Object.entries(poolOptions(nodes));
  if (pools.length === 0) return null;
  const set = (pool: string, fewest: number | undefined): void => {
    const others = minNodes.filter((other) => other.pool !== pool);
    edit({ minNodes: fewest === undefined ? others : [...others, { pool, nodes: fewest }] });
  };
  return (
    <Card title="Fewest nodes in a pool">
      {pools.map(([pool, label]) => (
        <NumberField
          key={pool}
          whole
          label={label}
          placeholder="As in the settings"
          value={minNodes.find((each) => each.pool === pool)?.nodes}
          onChange={(fewest) => set(pool, fewest)}
        />
      ))}
    </Card>
  );
}

function Goal(props: Props): JSX.Element {
  const { fields, edit, nodes } = props;
  const { surviving = [], pools } = fields;
  return (
    <Card title="Consolidation">
      <Select
        label="Nodes that may go"
        options={{ '': 'Those of every pool', ...poolOptions(nodes) }}
        value={pools?.[0] ?? ''}
        onChange={(pool) => edit({ pools: pool === '' ? undefined : [pool] })}
      />
      <TextField
        label="And only those with"
        placeholder="A selector, such as key=value"
        value={fields.selector}
        onChange={(selector) => edit({ selector })}
      />
      <NewNodes {...props} />
      <div>
        {SURVIVALS.map(([goal, label]) => (
          <Checkbox
            key={goal}
            label={label}
            value={surviving.includes(goal)}
            onChange={(on) =>
              edit({ surviving: on ? [...surviving, goal] : surviving.filter((other) => other !== goal) })
            }
          />
        ))}
      </div>
      <NumberField
        label="Search for at most (s)"
        placeholder="As long as it takes"
        value={fields.timeLimitSeconds}
        onChange={(timeLimitSeconds) => edit({ timeLimitSeconds })}
      />
      <button class="primary">Find a plan</button>
    </Card>
  );
}

export function ConsolidateView({ cluster }: { cluster: string }): JSX.Element {
  const [fields, setFields] = useDraft<Fields>(`consolidate/${cluster}`, { ...USUAL_FLAGS, timeLimitSeconds: 60 });
  const edit = (edited: Fields): void => setFields({ ...fields, ...edited });
  const nodes = useNodes().data?.nodeRows ?? [];
  const question = useFormQuestion('consolidate', fields);
  return (
    <div class="split">
      <Form class="stack" asks onSubmit={() => question.submit()}>
        <Goal fields={fields} edit={edit} nodes={nodes} />
        <PoolMinimums fields={fields} edit={edit} nodes={nodes} />
        <DrainFlags flags={fields} edit={edit} withoutSelector />
        <NodePicker
          title="Nodes that must stay"
          picked={fields.protectedNodes ?? []}
          onChange={(protectedNodes) => edit({ protectedNodes })}
        />
      </Form>
      <Answer question={question} invitation={INVITATION}>
        {(answer, request) => <ConsolidateResult answer={answer} request={request} />}
      </Answer>
    </div>
  );
}
