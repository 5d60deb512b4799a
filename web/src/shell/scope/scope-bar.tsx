import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import type { Route } from '../route.js';
import { SnapshotPicker } from './snapshot-picker.js';
import { AssumedChanges, ChangeForm } from './what-if.js';

/** What the questions below it are about: which snapshot, with which what-if changes. */
export function ScopeBar({ route, takesChanges }: { route: Route; takesChanges: boolean }): JSX.Element {
  const [isAdding, setIsAdding] = useState(false);
  return (
    <div class="scope stack tight">
      <div class="row">
        <SnapshotPicker route={route} />
        {takesChanges && (
          <>
            <button aria-expanded={isAdding} onClick={() => setIsAdding(!isAdding)}>
              What if…
            </button>
            <AssumedChanges />
          </>
        )}
      </div>
      {takesChanges && isAdding && <ChangeForm onClose={() => setIsAdding(false)} />}
    </div>
  );
}
