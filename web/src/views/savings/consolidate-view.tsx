import type { JSX } from 'preact';
import type { Survival } from '../../../../src/engine/contract/consolidate.js';
import { type InputOf, useFormQuestion } from '../../api/use-question.js';
import { useDraft } from '../../lib/hooks.js';
import { Answer } from '../../ui/answer.js';
import { Checkbox, Form, NumberField, Select } from '../../ui/form.js';
import { Card } from '../../ui/parts.js';
import { Empty } from '../../ui/states.js';
import { DrainFlags, USUAL_FLAGS } from '../drain/drain-flags.js';
import { NodePicker } from '../drain/node-picker.js';
import { poolOptions, useNodes } from '../drain/use-nodes.js';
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

function Goal({ fields, edit }: { fields: Fields; edit: (fields: Fields) => void }): JSX.Element {
  const { surviving = [], pools, candidates } = fields;
  const nodes = useNodes().data?.nodeRows ?? [];
  return (
    <Card title="Consolidation">
      <Select
        label="Nodes that may go"
        options={{ '': 'Those of every pool', ...poolOptions(nodes) }}
        value={pools?.[0] ?? ''}
        onChange={(pool) => edit({ pools: pool === '' ? undefined : [pool] })}
      />
      <div>
        <Checkbox
          label="Allow new nodes of other types"
          value={candidates === undefined}
          onChange={(on) => edit({ candidates: on ? undefined : [] })}
        />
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
  const question = useFormQuestion('consolidate', fields);
  return (
    <div class="split">
      <Form class="stack" onSubmit={() => question.submit()}>
        <Goal fields={fields} edit={edit} />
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
