import type { JSX } from 'preact';
import type { DiffAnswer, Difference } from '../../../../src/engine/contract/diff.js';
import { nameOf } from '../../../../src/engine/headline/index.js';
import { clusterPath } from '../../api/client.js';
import { useRest } from '../../api/use-query.js';
import { date, plural, sentence } from '../../lib/format.js';
import { Badge, ShortList, type Tone, WarningList } from '../../ui/parts.js';
import { Await } from '../../ui/states.js';

const TONES: Readonly<Record<Difference['change'], Tone>> = { ADDED: 'good', REMOVED: 'bad', CHANGED: 'plain' };

function Differences({ noun, items }: { noun: string; items: (Difference & { name: string })[] }): JSX.Element {
  return (
    <div role="group" aria-label={`${noun}s that differ`}>
      <h3>{items.length === 0 ? `No ${noun} differs` : plural(items.length, `${noun} differs`, `${noun}s differ`)}</h3>
      <ShortList items={items}>
        {({ name, change, fields }) => (
          <>
            <Badge tone={TONES[change]}>{sentence(change)}</Badge>
            <div>
              <strong>{name}</strong>
              {fields.map(({ field, from, to }) => (
                <p key={field} class="field-change">
                  <code>{field}</code> <del>{from ?? 'none'}</del> → <ins>{to ?? 'none'}</ins>
                </p>
              ))}
            </div>
          </>
        )}
      </ShortList>
    </div>
  );
}

export function Diff({ cluster, from, to }: { cluster: string; from: string; to: string }): JSX.Element {
  const loaded = useRest<DiffAnswer>(clusterPath(cluster, `diff?${new URLSearchParams({ from, to }).toString()}`));
  return (
    <Await loaded={loaded}>
      {(diff) => (
        <div class="stack diff">
          <p class="muted">
            From {date(diff.from.takenAt)} to {date(diff.to.takenAt)}.
          </p>
          <Differences noun="node" items={diff.nodes} />
          <Differences noun="workload" items={diff.workloads.map((each) => ({ ...each, name: nameOf(each) }))} />
          {diff.warnings.length > 0 && (
            <details>
              <summary class="muted">{plural(diff.warnings.length, 'warning')} about this comparison</summary>
              <WarningList warnings={diff.warnings} />
            </details>
          )}
        </div>
      )}
    </Await>
  );
}
