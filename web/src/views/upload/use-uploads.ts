import { createContext } from 'preact';
import { useContext, useRef, useState } from 'preact/hooks';
import { upload } from '../../api/client.js';
import { useAction } from '../../api/use-action.js';
import { linkTo } from '../../shell/route.js';
import { dumpFilesAmong, formOf, type PickedFile } from './picked-files.js';

export const KINDS =
  'ns,no,po,deploy,rs,rc,sts,ds,jobs,cj,svc,pdb,hpa,pc,runtimeclasses,limits,quota,' +
  'pv,pvc,sc,csinodes,csidrivers,csistoragecapacities,volumeattachments,' +
  'validatingadmissionpolicies,validatingadmissionpolicybindings';

interface Draft {
  files: readonly PickedFile[];
  /** The files of a folder that cannot be part of a dump. */
  passedOver: number;
  /** Undefined until one is typed or sent. */
  cluster?: string;
  hasAllKinds: boolean;
}

/** The shell holds this, since a dump may be dropped on any view, and an upload goes on while another one shows. */
export interface Uploads extends Draft {
  running: boolean;
  /** The share that has left the browser. */
  sent: number;
  error?: Error;
  /** The cluster of an upload that ended well while another view showed. */
  stored?: string;
  pick: (files: Promise<readonly PickedFile[]>) => void;
  edit: (fields: Partial<Pick<Draft, 'cluster' | 'hasAllKinds'>>) => void;
  send: (cluster: string) => void;
  cancel: () => void;
  show: (cluster: string) => void;
  formShows: boolean;
  setFormShows: (shows: boolean) => void;
  dismiss: () => void;
  /** Tells the shell that a snapshot has come or gone. */
  onChanged: () => void;
}

const EMPTY: Draft = { files: [], passedOver: 0, hasAllKinds: false };

export function useUploadState(onChanged: () => void): Uploads {
  const [draft, setDraft] = useState(EMPTY);
  const [sent, setSent] = useState(0);
  const [stored, setStored] = useState<string>();
  const { run, running, error, clearError } = useAction();
  const sending = useRef<AbortController>();
  const [formShows, setFormShows] = useState(false);
  const isWatched = useRef(formShows);
  isWatched.current = formShows;

  const dismiss = (): void => {
    clearError();
    setStored(undefined);
  };
  const edit = (fields: Partial<Draft>): void => {
    dismiss();
    setDraft((last) => ({ ...last, ...fields }));
  };
  const pick: Uploads['pick'] = (found) =>
    run(async () => {
      const all = await found;
      const files = dumpFilesAmong(all);
      edit({ files, passedOver: all.length - files.length });
      if (files.length === 0 && all.length > 0) throw new Error('The folder has no JSON or YAML file.');
    });
  const show = (cluster: string): void => {
    setStored(undefined);
    location.assign(linkTo('cluster', { cluster }));
    onChanged();
  };
  const send: Uploads['send'] = (cluster) =>
    run(async () => {
      if (draft.files.length === 0) throw new Error('Choose a dump first.');
      if (cluster === '') throw new Error('Give the cluster a name.');
      edit({ cluster });
      setSent(0);
      const { signal } = (sending.current = new AbortController());
      const kinds = draft.hasAllKinds ? KINDS : undefined;
      await upload({ cluster, body: formOf(draft.files), kinds, onProgress: setSent, signal }).finally(() => {
        sending.current = undefined;
      });
      setDraft(EMPTY);
      // Another view is not drawn anew under someone's hands.
      if (isWatched.current) show(cluster);
      else setStored(cluster);
    });
  const cancel = (): void => sending.current?.abort();
  return {
    ...draft,
    running: running && sending.current !== undefined,
    sent,
    error,
    stored,
    pick,
    edit,
    send,
    cancel,
    show,
    formShows,
    setFormShows,
    dismiss,
    onChanged,
  };
}

export const UploadsContext = createContext<Uploads | null>(null);

export function useUploads(): Uploads {
  const uploads = useContext(UploadsContext);
  if (uploads === null) throw new Error('A view must be inside the shell.');
  return uploads;
}
