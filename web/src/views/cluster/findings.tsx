import type { JSX } from 'preact';
import { useQuery } from '../../api/use-query.js';
import { FindingsDocument } from '../../generated/graphql.js';
import { Card, SeverityBadge, ShortList, WarningList } from '../../ui/parts.js';
import { Await } from '../../ui/states.js';

export function Findings({ cluster }: { cluster: string }): JSX.Element {
  const loaded = useQuery(FindingsDocument, { cluster });
  return (
    <Card title="Findings">
      <Await loaded={loaded}>
        {({ findings: { findings, warnings } }) => (
          <div class="stack tight">
            {findings.length === 0 ? (
              <p class="empty muted">The audit found no risk in this snapshot.</p>
            ) : (
              <ShortList items={findings}>
                {({ severity, subject, message, fix }) => (
                  <>
                    <SeverityBadge severity={severity} />
                    <div>
                      <strong>{subject}</strong>
                      <p class="muted">{message}</p>
                      {fix && <p class="fix">{fix.description}</p>}
                    </div>
                  </>
                )}
              </ShortList>
            )}
            {warnings.length > 0 && (
              <details>
                <summary class="muted">What the audit could not take into account</summary>
                <WarningList warnings={warnings} />
              </details>
            )}
          </div>
        )}
      </Await>
    </Card>
  );
}
