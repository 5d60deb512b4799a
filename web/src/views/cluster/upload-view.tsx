import type { JSX } from 'preact';
import { useContext, useState } from 'preact/hooks';
import { upload } from '../../api/client.js';
import { useAction } from '../../api/use-action.js';
import { bytes, percent } from '../../lib/format.js';
import { MayStore } from '../../shell/access.js';
import { linkTo } from '../../shell/route.js';
import { Checkbox, Form, TextField } from '../../ui/form.js';
import { Card, Copyable } from '../../ui/parts.js';
import { Empty, ErrorNotice } from '../../ui/states.js';

const KINDS =
  'ns,no,po,deploy,rs,rc,sts,ds,jobs,cj,svc,pdb,hpa,pc,runtimeclasses,limits,quota,' +
  'pv,pvc,sc,csinodes,csidrivers,csistoragecapacities,volumeattachments,' +
  'validatingadmissionpolicies,validatingadmissionpolicybindings';

/** The shell holds the file, since it may be dropped on any view. */
export interface Dump {
  file?: File;
  onFile: (file?: File) => void;
  onUploaded: () => void;
}

interface Props extends Dump {
  cluster?: string;
  /** Whether the cluster has no snapshot yet. */
  isFirst: boolean;
}

export function UploadView({ cluster, isFirst, file, onFile, onUploaded }: Props): JSX.Element {
  const mayStore = useContext(MayStore);
  const [name, setName] = useState(cluster);
  const [hasAllKinds, setHasAllKinds] = useState(false);
  const [sent, setSent] = useState(0);
  const { run, running, error } = useAction();
  const title = isFirst ? (cluster ? `There is no snapshot of ${cluster}` : 'Add your first cluster') : 'Upload a dump';
  if (!mayStore) return <Empty title={title}>Uploading needs a token with the UPLOAD role.</Empty>;

  const send = async (): Promise<void> => {
    if (!file || !name) throw new Error(file ? 'Give the cluster a name.' : 'Choose a dump first.');
    setSent(0);
    await upload({ cluster: name, file, kinds: hasAllKinds ? KINDS : undefined, onProgress: setSent });
    onFile(undefined);
    onUploaded();
    location.assign(linkTo('cluster', { cluster: name }));
  };

  return (
    <div class="narrow stack">
      <Form class="card stack" onSubmit={() => run(send)}>
        <h1>{title}</h1>
        <label class="drop-zone">
          <input type="file" aria-label="Dump" onChange={(event) => onFile(event.currentTarget.files?.[0])} />
          <strong>{file?.name ?? 'Drop a dump here, or choose a file'}</strong>
          <span class="muted">{file ? bytes(file.size) : 'JSON or YAML, gzipped or not'}</span>
        </label>
        <TextField label="Cluster name" placeholder="A new name adds a cluster" value={name} onChange={setName} />
        <Checkbox
          label="It comes from the kubectl command below, so a kind that it lacks is empty"
          value={hasAllKinds}
          onChange={setHasAllKinds}
        />
        {error && <ErrorNotice error={error} />}
        {running && <progress aria-label="Upload" value={sent} />}
        <button class="primary" disabled={running}>
          {running ? (sent < 1 ? `Uploading ${percent(sent)}` : 'Reading the dump') : 'Upload'}
        </button>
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
