import type { JSX } from 'preact';
import { type InputOf, useQuestion } from '../../api/use-question.js';
import { useDraft, useSettled } from '../../lib/hooks.js';
import { Answer } from '../../ui/answer.js';
import { Form, Select, TextField } from '../../ui/form.js';
import { Empty } from '../../ui/states.js';
import { CostHistory } from './cost-history.js';
import { CostResult } from './cost-result.js';
import { COST_GROUPINGS, type CostGrouping } from './groupings.js';

interface CostForm {
  grouping: CostGrouping;
  key?: string;
  selector?: string;
}

function requestOf({ grouping, key = '', selector }: CostForm): InputOf<'cost'> | null {
  if (grouping !== 'label') return { groupBy: grouping, selector };
  // Without its prefix, a label called `pool` would be taken for the pools.
  return key.trim() === '' ? null : { groupBy: key.includes(':') ? key.trim() : `label:${key.trim()}`, selector };
}

export function CostView({ cluster }: { cluster: string }): JSX.Element {
  const [form, setForm] = useDraft<CostForm>('cost', { grouping: 'pool' });
  const question = useQuestion('cost', requestOf(useSettled(form)));
  const invitation = (
    <Empty title="Which label?">Give the key of a label of nodes, pods or namespaces, such as app or team.</Empty>
  );
  return (
    <div class="split">
      <Form class="card stack">
        <h2>What does it cost?</h2>
        <Select
          label="Group by"
          options={COST_GROUPINGS}
          value={form.grouping}
          onChange={(grouping) => setForm({ ...form, grouping })}
        />
        {form.grouping === 'label' && (
          <TextField
            label="Label key"
            placeholder="Such as app"
            value={form.key}
            onChange={(key) => setForm({ ...form, key })}
          />
        )}
        <TextField
          label="Only these nodes"
          placeholder="A selector, such as pool=general"
          value={form.selector}
          onChange={(selector) => setForm({ ...form, selector })}
        />
      </Form>
      <div class="stack">
        <Answer question={question} invitation={invitation}>
          {(answer, request) => (
            <CostResult answer={answer} request={request}>
              <CostHistory cluster={cluster} grouping={form.grouping} />
            </CostResult>
          )}
        </Answer>
      </div>
    </div>
  );
}
