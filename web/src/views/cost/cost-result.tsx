import type { ComponentChildren, JSX } from 'preact';
import { groupBy } from '../../../../src/engine/base/collections.js';
import { listed } from '../../../../src/engine/base/words.js';
import type { CostAnswer } from '../../../../src/engine/contract/cost.js';
import type { InputOf } from '../../api/use-question.js';
import { plural } from '../../lib/format.js';
import { linkTo } from '../../shell/route.js';
import { Card, ShortList, Warnings } from '../../ui/parts.js';
import { CostBars } from './cost-bars.js';
import { groupNoun } from './groupings.js';

function Unpriced({ unpricedNodes, snapshot: { cluster } }: CostAnswer): JSX.Element {
  const settings = (
    <a class="button" href={linkTo('settings', { cluster })}>
      Give prices in the settings
    </a>
  );
  return (
    <Card title="Nodes without a price" tools={settings}>
      <ShortList items={[...groupBy(unpricedNodes, ({ reason }) => reason)]}>
        {([reason, nodes]) => (
          <div>
            <strong>{plural(nodes.length, 'node')}</strong>:{' '}
            {listed(
              nodes.map(({ name }) => name),
              3,
            )}
            <p class="muted">{reason}</p>
          </div>
        )}
      </ShortList>
    </Card>
  );
}

function Sources({ priceSources }: CostAnswer): JSX.Element {
  return (
    <Card title="Where the prices come from">
      <ShortList items={priceSources}>
        {({ description, currency }) => (
          <div>
            {description} {currency && <span class="muted">in {currency}</span>}
          </div>
        )}
      </ShortList>
      <p class="muted small">
        Only nodes count: no disks, traffic, load balancers or control plane fee. A month is 730 hours.
      </p>
    </Card>
  );
}

interface Props {
  answer: CostAnswer;
  request: InputOf<'cost'>;
  /** Stands between the figures and their sources. */
  children?: ComponentChildren;
}

export function CostResult({ answer, request, children }: Props): JSX.Element {
  const noun = groupNoun(request.groupBy ?? 'pool');
  return (
    <>
      {answer.knownHourlyCost > 0 && (
        <Card title={`A month, by ${noun}`}>
          <CostBars rows={answer.rows} noun={noun} />
        </Card>
      )}
      {answer.unpricedNodes.length > 0 && <Unpriced {...answer} />}
      {children}
      {answer.priceSources.length > 0 && <Sources {...answer} />}
      <Warnings warnings={answer.warnings} />
    </>
  );
}
