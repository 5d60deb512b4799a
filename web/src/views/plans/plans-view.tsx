import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { useQuery } from '../../api/use-query.js';
import { PlansDocument } from '../../generated/graphql.js';
import { date, sentence } from '../../lib/format.js';
import { linkTo } from '../../shell/route.js';
import { Badge, Card } from '../../ui/parts.js';
import { Await, Empty } from '../../ui/states.js';
import { toneOf } from '../../ui/tones.js';

export function PlansView({ cluster }: { cluster: string }): JSX.Element {
  const [cursors, setCursors] = useState<(string | null)[]>([]);
  const loaded = useQuery(PlansDocument, { cluster, after: cursors.at(-1) });
  return (
    <Await loaded={loaded}>
      {({ cluster: { plans } }) =>
        plans.nodes.length === 0 ? (
          <Empty title="No saved plans yet">
            Ask about a <a href={linkTo('fit', { cluster })}>fit</a> or a{' '}
            <a href={linkTo('drain', { cluster })}>drain</a>, then choose “Save and share”.
          </Empty>
        ) : (
          <Card
            title="Saved plans"
            tools={
              <>
                {cursors.length > 0 && <button onClick={() => setCursors(cursors.slice(0, -1))}>Newer</button>}
                {plans.pageInfo.hasNextPage && (
                  <button onClick={() => setCursors([...cursors, plans.pageInfo.endCursor])}>Older</button>
                )}
              </>
            }
          >
            <table>
              <thead>
                <tr>
                  <th>Plan</th>
                  <th>Question</th>
                  <th>Result</th>
                  <th>Saved</th>
                  <th>Snapshot taken</th>
                </tr>
              </thead>
              <tbody>
                {plans.nodes.map(({ id, question, result, createdAt, snapshot }) => (
                  <tr key={id}>
                    <td>
                      <a href={linkTo(`plans/${id}`, { cluster })}>{id}</a>
                    </td>
                    <td>{question}</td>
                    <td>{result && <Badge tone={toneOf(result)}>{sentence(result)}</Badge>}</td>
                    <td>{date(createdAt)}</td>
                    <td>{date(snapshot.takenAt)}</td>
                  </tr>
                ))}
              </tbody>
            </table>
          </Card>
        )
      }
    </Await>
  );
}
