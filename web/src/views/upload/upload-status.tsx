import type { JSX } from 'preact';
import { percent } from '../../lib/format.js';
import { linkTo } from '../../shell/route.js';
import { useUploads } from './use-uploads.js';

export function UploadProgress(): JSX.Element {
  const { cluster, sent, cancel } = useUploads();
  return (
    <div class="notice info upload-progress">
      <p>{sent < 1 ? `Uploading to ${cluster ?? ''}: ${percent(sent)}` : 'Reading the dump'}</p>
      <progress aria-label="Upload" value={sent} />
      <button type="button" onClick={cancel}>
        Cancel
      </button>
    </div>
  );
}

/** How an upload fares, above any view but its own form. */
export function UploadStatus(): JSX.Element | null {
  const { cluster, running, error, stored, formShows, show, dismiss } = useUploads();
  if (formShows) return null;
  if (running) return <UploadProgress />;
  if (!error && stored === undefined) return null;
  return (
    <div class={error ? 'notice bad' : 'notice good'} role={error ? 'alert' : 'status'}>
      <p>{error ? `The upload failed. ${error.message}` : `The dump is stored in ${stored ?? ''}.`}</p>
      <div class="row">
        {stored === undefined ? (
          <a class="button" href={linkTo('upload', { cluster })}>
            Back to the upload
          </a>
        ) : (
          <button onClick={() => show(stored)}>Open it</button>
        )}
        <button onClick={dismiss}>Dismiss</button>
      </div>
    </div>
  );
}
