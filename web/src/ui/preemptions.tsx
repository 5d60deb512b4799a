import type { JSX } from 'preact';
import { listed } from '../../../src/engine/base/words.js';
import type { Preemption, Replacement } from '../../../src/engine/contract/fit.js';
import { comesBack, withoutPreemptionClause } from '../../../src/engine/headline/index.js';
import { duration, plural } from '../lib/format.js';
import { Badge, Card, ShortList } from './parts.js';

function fateOf(replacement: Replacement | null): string {
  if (replacement === null) return 'Nothing replaces it.';
  const { node, readyAtSeconds, message } = replacement;
  if (readyAtSeconds === null) return `Its replacement never turns Ready. ${withoutPreemptionClause(message ?? '')}`;
  return `Its replacement is Ready on ${node ?? 'another node'} after ${duration(readyAtSeconds)}.`;
}

/** Every victim, those that never come back first. */
export function Preemptions({ preemptions }: { preemptions: readonly Preemption[] }): JSX.Element | null {
  const victims = preemptions
    .flatMap((each) =>
      each.victims.map((pod, i) => ({
        pod,
        node: each.node,
        isBack: comesBack(each, i),
        fate: fateOf(each.replacements[i] ?? null),
      })),
    )
    .sort((a, b) => Number(a.isBack) - Number(b.isBack));
  if (victims.length === 0) return null;
  const budgets = [...new Set(preemptions.flatMap(({ violatedBudgets }) => violatedBudgets))];
  return (
    <Card title="Preemptions" tools={<span class="muted">{plural(victims.length, 'pod')}</span>}>
      {budgets.length > 0 && <p class="bad">This breaks the budget of {listed(budgets)}.</p>}
      <ShortList items={victims}>
        {({ pod, node, isBack, fate }) => (
          <div>
            <div class="row spread">
              <span>
                <strong>{pod}</strong> on {node}
              </span>
              <Badge tone={isBack ? 'warn' : 'bad'}>{isBack ? 'Comes back' : 'Never comes back'}</Badge>
            </div>
            <p class="muted small">{fate}</p>
          </div>
        )}
      </ShortList>
    </Card>
  );
}
