import type { JSX } from 'preact';
import { money } from '../../../../src/engine/base/words.js';
import { fleetFitOutcome } from '../../../../src/engine/headline/fleet.js';
import type { MemberFitFragment as MemberFit } from '../../generated/graphql.js';
import { age, number, plural } from '../../lib/format.js';
import { linkTo } from '../../shell/route.js';
import { Badge, Card, ShortList, WarningList } from '../../ui/parts.js';
import { HeadlineCard, SAFETY_TONES } from '../../ui/verdict.js';

const FIRST_CLUSTERS = 20;

function factsOf({ placed, requested, nodesAdded, monthlyCost, currency, takenAt }: MemberFit): string {
  const facts = [
    placed !== null && requested !== null && `${number(placed)} of ${plural(requested, 'replica')} placed`,
    nodesAdded && plural(nodesAdded, 'new node'),
    monthlyCost
      ? `${money(monthlyCost, 2, currency)} more a month`
      : nodesAdded && monthlyCost === null && 'price unknown',
    takenAt && `Snapshot taken ${age(takenAt)}`,
  ];
  return facts.filter(Boolean).join(' · ');
}

function Row({ row }: { row: MemberFit }): JSX.Element {
  const { cluster, passed, safety, headline, errorMessage, message, warnings } = row;
  return (
    <>
      <Badge tone={safety === null ? 'plain' : SAFETY_TONES[safety]}>
        {passed ? 'Yes' : safety === null ? 'Error' : 'No'}
      </Badge>
      <div>
        <a href={linkTo('cluster', { cluster })}>
          <strong>{cluster}</strong>
        </a>
        {headline && `: ${headline}`}
        {(errorMessage ?? message) && <p class="muted">{errorMessage ?? message}</p>}
        <p class="muted small">{factsOf(row)}</p>
        {warnings.length > 0 && (
          <details>
            <summary class="muted small">{plural(warnings.length, 'warning')}</summary>
            <WarningList warnings={warnings} />
          </details>
        )}
      </div>
    </>
  );
}

export function FleetFitResult({ rows }: { rows: readonly MemberFit[] }): JSX.Element {
  return (
    <div class="stack">
      <HeadlineCard headline={{ ...fleetFitOutcome(rows), concerns: [] }} />
      <Card title="Each cluster">
        <ShortList items={rows.toSorted((a, b) => Number(b.passed) - Number(a.passed))} first={FIRST_CLUSTERS}>
          {(row) => <Row row={row} />}
        </ShortList>
      </Card>
    </div>
  );
}
