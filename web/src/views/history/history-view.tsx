import type { JSX } from 'preact';
import { useCallback, useState } from 'preact/hooks';
import { request } from '../../api/client.js';
import { loadPages } from '../../api/pages.js';
import { useLoad } from '../../api/use-query.js';
import { type UploadFragment, UploadsDocument } from '../../generated/graphql.js';
import { date, number, plural } from '../../lib/format.js';
import { linkTo } from '../../shell/route.js';
import { Select } from '../../ui/form.js';
import { Badge, Card, WarningList } from '../../ui/parts.js';
import { Cell, Heading, RowGrid } from '../../ui/row-grid.js';
import { Await } from '../../ui/states.js';
import { DOUBTS } from '../cluster/doubts.js';
import { DeleteUpload } from './delete-upload.js';
import { Diff } from './diff.js';
import { HistoryCard } from './history-card.js';

const doubtsAbout = ({ warnings }: UploadFragment): UploadFragment['warnings'] =>
  warnings.filter(({ code }) => DOUBTS.has(code));

function Chosen({
  cluster,
  upload,
  older,
}: {
  cluster: string;
  upload: UploadFragment;
  older: UploadFragment[];
}): JSX.Element {
  const [from, setFrom] = useState(older[0]?.id);
  const options = older.map(
    ({ id, takenAt, counts }) => [id, `${date(takenAt)} · ${plural(counts.nodes, 'node')}`] as const,
  );
  return (
    <div class="stack">
      <Card title={`Snapshot of ${date(upload.takenAt)}`}>
        {doubtsAbout(upload).length > 0 && <WarningList warnings={doubtsAbout(upload)} />}
        <div class="row">
          <a class="button" href={linkTo('cluster', { cluster, snapshot: upload.id })}>
            Ask about this snapshot
          </a>
          <DeleteUpload cluster={cluster} id={upload.id} then="history" />
        </div>
      </Card>
      <Card
        title="What changed"
        tools={
          from !== undefined && (
            <Select label="Since" options={Object.fromEntries(options)} value={from} onChange={setFrom} />
          )
        }
      >
        {from === undefined ? (
          <p class="empty muted">No older snapshot is listed to compare it with.</p>
        ) : (
          <Diff cluster={cluster} from={from} to={upload.id} />
        )}
      </Card>
    </div>
  );
}

/** `at` in the address is the time of the snapshot to start with. */
export function HistoryView({ cluster, params }: { cluster: string; params: URLSearchParams }): JSX.Element {
  const [pages, setPages] = useState(1);
  const [wanted, want] = useState<{ id?: string; takenAt?: string }>({ takenAt: params.get('at') ?? undefined });
  const loaded = useLoad(
    useCallback(
      (signal: AbortSignal) =>
        loadPages(
          pages,
          async (after) => (await request(UploadsDocument, { cluster, after }, signal)).cluster.snapshots,
        ),
      [cluster, pages],
    ),
  );
  const isWanted = ({ id, takenAt }: UploadFragment): boolean =>
    id === (wanted.id ?? id) && takenAt === (wanted.takenAt ?? takenAt);
  return (
    <div class="stack">
      <HistoryCard cluster={cluster} onPick={(takenAt) => want({ takenAt })} />
      <Await loaded={loaded}>
        {({ nodes: uploads, totalCount: total }) => {
          const index = uploads.findIndex(isWanted);
          const chosen = uploads[index];
          return (
            <div class="split wide">
              <Card title="Snapshots" tools={<span class="muted">{number(total)} stored</span>}>
                <RowGrid
                  label="Snapshots"
                  class="uploads"
                  rows={uploads}
                  height={12}
                  header={['Taken', 'Nodes', 'Pods', ''].map((name) => (
                    <Heading key={name}>{name}</Heading>
                  ))}
                  isSelected={(upload) => upload === chosen}
                  onToggle={({ id }) => want({ id })}
                >
                  {(upload) => (
                    <>
                      <Cell>{date(upload.takenAt)}</Cell>
                      <Cell>{number(upload.counts.nodes)}</Cell>
                      <Cell>{number(upload.counts.pods)}</Cell>
                      <Cell>{doubtsAbout(upload).length > 0 && <Badge tone="warn">Doubt</Badge>}</Cell>
                    </>
                  )}
                </RowGrid>
                {uploads.length < total && <button onClick={() => setPages(pages + 1)}>List older ones</button>}
              </Card>
              {chosen ? (
                <Chosen key={chosen.id} cluster={cluster} upload={chosen} older={uploads.slice(index + 1)} />
              ) : (
                <p class="empty muted">
                  That snapshot is not in the list. It is older, or has been deleted and left only its totals.
                </p>
              )}
            </div>
          );
        }}
      </Await>
    </div>
  );
}
