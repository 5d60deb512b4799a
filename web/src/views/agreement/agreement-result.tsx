import type { JSX } from 'preact';
import type { AgreementAnswer, AgreementCheck, AgreementCode } from '../../../../src/engine/contract/agreement.js';
import { number } from '../../lib/format.js';
import { Badge, Card, ShortList, Warnings } from '../../ui/parts.js';
import { type Share, ShareBar, ShareLegend } from '../../ui/share-bar.js';

const CHECKS: Record<AgreementCode, { title: string; fact: string }> = {
  RUNNING_POD: { title: 'Running pods', fact: 'Each passes the filters on its node' },
  PENDING_POD: { title: 'Pending pods', fact: 'No node takes one, for the reasons that the cluster gave' },
  BUDGET_STATUS: { title: 'Disruption budgets', fact: 'Their healthy pods and allowed disruptions' },
  QUOTA_STATUS: { title: 'Quotas', fact: 'What each has in use' },
  DAEMON_SET_COUNT: { title: 'DaemonSets', fact: 'How many nodes each should run on' },
  NODE_ALLOCATABLE: { title: 'Node sizes', fact: "Allocatable, against the provider's model" },
};

const sharesOf = ({ checked, agreed }: Omit<AgreementCheck, 'code'>): Share[] => [
  { label: 'Agree', tone: 'good', amount: agreed },
  { label: 'Differ', tone: 'warn', amount: checked - agreed },
];

function Check({ check }: { check: AgreementCheck }): JSX.Element {
  const { code, checked, agreed } = check;
  return (
    <div class="share-row">
      <div>
        <strong>{CHECKS[code].title}</strong>
        <p class="muted small">{CHECKS[code].fact}</p>
      </div>
      <ShareBar shares={sharesOf(check)} isSolid />
      <span class="figure">
        {checked === 0 ? (
          <Badge tone="plain">None to check</Badge>
        ) : (
          <Badge tone={agreed === checked ? 'good' : 'warn'}>
            {number(agreed)} of {number(checked)}
          </Badge>
        )}
      </span>
    </div>
  );
}

export function AgreementResult({ answer }: { answer: AgreementAnswer }): JSX.Element {
  const { checks, disagreements, warnings } = answer;
  return (
    <div class="stack">
      <Card title="Checks" tools={<ShareLegend shares={sharesOf({ checked: 0, agreed: 0 })} />}>
        <p class="muted">
          A snapshot records what the real control plane made of the cluster. Where the model gives the same, answers
          rest on rules that hold here. What-if changes play no part in this.
        </p>
        <ShortList items={checks} first={checks.length}>
          {(check) => <Check check={check} />}
        </ShortList>
      </Card>
      {disagreements.length > 0 && (
        <Card title="Disagreements">
          <p class="muted">A busy cluster shows a few that the next snapshot lacks. Those that stay matter.</p>
          <ShortList items={disagreements}>
            {({ code, subject, message, count }) => (
              <div>
                <div class="row spread">
                  <span>
                    <strong>{subject}</strong> {count > 1 && `and ${number(count - 1)} more alike`}
                  </span>
                  <Badge tone="warn">{CHECKS[code].title}</Badge>
                </div>
                <p class="muted">{message}</p>
              </div>
            )}
          </ShortList>
        </Card>
      )}
      <Warnings warnings={warnings} />
    </div>
  );
}
