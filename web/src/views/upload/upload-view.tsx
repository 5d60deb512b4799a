import type { JSX } from 'preact';
import { useContext, useId, useLayoutEffect, useRef } from 'preact/hooks';
import { sumOf } from '../../../../src/engine/base/collections.js';
import { listed } from '../../../../src/engine/base/words.js';
import { bytes, plural } from '../../lib/format.js';
import { MayStore } from '../../shell/access.js';
import { Checkbox, Form, TextField } from '../../ui/form.js';
import { Card, Copyable } from '../../ui/parts.js';
import { Empty, ErrorNotice } from '../../ui/states.js';
import { fromInput } from './picked-files.js';
import { UploadProgress } from './upload-status.js';
import { KINDS, useUploads } from './use-uploads.js';

/** The clusters that a new server makes up, into which nobody's own dump belongs. */
const DEMOS = ['demo', 'demo-autoscaled'];

function FilePicker(): JSX.Element {
  const { files, passedOver, running, pick } = useUploads();
  const folder = useRef<HTMLInputElement>(null);
  const onChange = ({ currentTarget }: { currentTarget: HTMLInputElement }): void => {
    pick(Promise.resolve(fromInput(currentTarget.files)));
    // Or the same file, once corrected, could not be chosen again.
    currentTarget.value = '';
  };
  const facts = [
    files.length > 1 && plural(files.length, 'file'),
    bytes(sumOf(files, ({ file }) => file.size)),
    passedOver > 0 && `${plural(passedOver, 'other file')} left out`,
  ];
  const names = listed(
    files.map(({ path }) => path),
    3,
  );
  return (
    <div class="stack tight">
      <label class="drop-zone">
        <input type="file" multiple aria-label="Dump" title="" disabled={running} onChange={onChange} />
        <strong>{names || 'Drop a dump here, or choose its files'}</strong>
        <span class="muted">
          {names ? facts.filter(Boolean).join(' · ') : 'JSON or YAML, gzipped or not; or a support bundle'}
        </span>
      </label>
      <div>
        <button type="button" disabled={running} onClick={() => folder.current?.click()}>
          Choose a folder
        </button>
        <input ref={folder} type="file" hidden aria-label="Folder" {...{ webkitdirectory: true }} onChange={onChange} />
      </div>
    </div>
  );
}

interface Props {
  cluster?: string;
  /** Those that have a snapshot. */
  filled: readonly string[];
}

export function UploadView({ cluster, filled }: Props): JSX.Element {
  const mayStore = useContext(MayStore);
  const { cluster: typed, hasAllKinds, running, error, edit, send, setFormShows } = useUploads();
  useLayoutEffect(() => {
    setFormShows(true);
    return () => setFormShows(false);
  }, [setFormShows]);
  const names = useId();
  const isFirst = cluster === undefined || !filled.includes(cluster);
  const title = isFirst ? (cluster ? `There is no snapshot of ${cluster}` : 'Add your first cluster') : 'Upload a dump';
  if (!mayStore) return <Empty title={title}>Uploading needs a token with the UPLOAD role.</Empty>;

  const text = typed ?? (cluster === undefined || DEMOS.includes(cluster) ? '' : cluster);
  const name = text.trim();
  return (
    <div class="narrow stack">
      <Form class="card stack" onSubmit={() => send(name)}>
        <h1>{title}</h1>
        <FilePicker />
        <TextField
          label="Cluster name"
          placeholder="Such as prod"
          list={names}
          value={text}
          onChange={(next = '') => edit({ cluster: next })}
        />
        <datalist id={names}>
          {filled.map((each) => (
            <option key={each} value={each} />
          ))}
        </datalist>
        <p class="muted small">
          {filled.includes(name)
            ? `The dump joins the history of ${name}. For another cluster, give a new name.`
            : 'A new name adds a cluster.'}
        </p>
        <Checkbox
          label="It comes from the kubectl command below, so a kind that it lacks is empty"
          value={hasAllKinds}
          onChange={(value) => edit({ hasAllKinds: value })}
        />
        {error && <ErrorNotice error={error} />}
        {running ? <UploadProgress /> : <button class="primary">Upload</button>}
      </Form>
      <Card title="How to take a dump">
        <p class="muted">This removes secrets before anything leaves your machine:</p>
        <Copyable label="With Stowage" text="stowage snapshot --to dump.json.gz" />
        <p class="muted">
          With kubectl alone, the server removes them before it stores anything. This leaves out autoscalers and
          devices:
        </p>
        <Copyable label="With kubectl" text={`kubectl get ${KINDS} -A -o json | gzip > dump.json.gz`} />
      </Card>
    </div>
  );
}
