import type { JSX } from 'preact';
import type { ForecastAnswer } from '../../../../src/engine/contract/forecast.js';
import { clusterPath } from '../../api/client.js';
import { useRest } from '../../api/use-query.js';
import { useDraft, useSettled } from '../../lib/hooks.js';
import { Form, NumberField } from '../../ui/form.js';
import { Await } from '../../ui/states.js';
import { ForecastResult } from './forecast-result.js';

const FIELDS = {
  horizonDays: ['Days to look ahead', '180'],
  historyDays: ['Days to look back', '91'],
  fullAt: ['Share at which it is full', '1, or such as 0.85'],
  leadDays: ['Days to get a node', "The pool's own"],
} as const;

type Field = keyof typeof FIELDS;

export function ForecastView({ cluster }: { cluster: string }): JSX.Element {
  const [form, setForm] = useDraft<Partial<Record<Field, number>>>('forecast', {});
  const names = Object.keys(FIELDS) as Field[];
  const given = names.flatMap((name) => (form[name] === undefined ? [] : [[name, String(form[name])]]));
  const query = useSettled(new URLSearchParams([...given, ['curves', 'true']]).toString());
  const loaded = useRest<ForecastAnswer>(clusterPath(cluster, `forecast?${query}`));
  return (
    <div class="split">
      <Form class="card stack">
        <h2>When does it run out?</h2>
        <div class="forecast-fields">
          {names.map((name) => (
            <NumberField
              key={name}
              label={FIELDS[name][0]}
              placeholder={FIELDS[name][1]}
              whole={name !== 'fullAt'}
              value={form[name]}
              onChange={(value) => setForm({ ...form, [name]: value })}
            />
          ))}
        </div>
      </Form>
      <Await loaded={loaded}>{(answer) => <ForecastResult answer={answer} />}</Await>
    </div>
  );
}
