import type { JSX } from 'preact';
import { useCallback, useState } from 'preact/hooks';
import { request } from '../../api/client.js';
import { loadPages } from '../../api/pages.js';
import { useScope } from '../../api/scope.js';
import { useLoad, useQuery } from '../../api/use-query.js';
import { SnapshotTimeDocument, SnapshotTimesDocument } from '../../generated/graphql.js';
import { date } from '../../lib/format.js';
import { linkTo, type Route } from '../route.js';

const MORE = 'more';

/** The choice is in the address, so that a link keeps it. */
export function SnapshotPicker({ route: { view, params } }: { route: Route }): JSX.Element {
  const { cluster, snapshot } = useScope();
  const [pages, setPages] = useState(1);
  const { data, reload } = useLoad(
    useCallback(
      (signal: AbortSignal) =>
        loadPages(
          pages,
          async (after) => (await request(SnapshotTimesDocument, { cluster, after }, signal)).cluster.snapshots,
        ),
      [cluster, pages],
    ),
  );
  const isUnlisted = snapshot !== undefined && !data?.nodes.some(({ id }) => id === snapshot);
  const unlisted = useQuery(SnapshotTimeDocument, isUnlisted && data ? { cluster, id: snapshot } : null);
  const choose = (menu: HTMLSelectElement): void => {
    if (menu.value === MORE) setPages(pages + 1);
    else location.assign(linkTo(view, { ...Object.fromEntries(params), cluster, snapshot: menu.value || undefined }));
  };

  return (
    <select
      aria-label="Snapshot"
      class={snapshot === undefined ? undefined : 'chosen'}
      value={snapshot ?? ''}
      onFocus={reload}
      onChange={(event) => choose(event.currentTarget)}
    >
      <option value="">Latest snapshot</option>
      {data?.nodes.map(({ id, takenAt }) => (
        <option key={id} value={id}>
          {date(takenAt)}
        </option>
      ))}
      {isUnlisted && (
        <option value={snapshot}>{unlisted.data ? date(unlisted.data.snapshot.takenAt) : 'Another snapshot'}</option>
      )}
      {data?.pageInfo.hasNextPage && <option value={MORE}>List older ones…</option>}
    </select>
  );
}
