import { useMemo, useState } from 'preact/hooks';
import { useDraft } from '../lib/hooks.js';
import { type Answered, ask, cancelJob, type InputOf, type Job, type QuestionName } from './ask.js';
import { toJson } from './json.js';
import { type Change, type Scope, useScope } from './scope.js';
import { type Load, type Loaded, useLoad } from './use-query.js';

export type { Answered, AnswerOf, InputOf, QuestionName } from './ask.js';

/** `data` is the last answer. While `loading` or `isEdited`, that is about other input than is on screen. */
export interface Question<Name extends QuestionName> extends Loaded<Answered<Name>> {
  /** Nothing has been asked. */
  isIdle: boolean;
  /** The form has changed since it was submitted. `reload` asks what it holds now. */
  isEdited: boolean;
  isCancelled: boolean;
  /** Set once the question has become a job. */
  job?: Job;
  cancel: () => void;
}

/** Agreement is about what the real scheduler did, and so takes no what-if changes. */
export const takesChanges = (name: QuestionName): boolean => name !== 'agreement';

function within(
  name: QuestionName,
  request: { snapshot?: string; changes?: Change[] },
  { snapshot, changes }: Scope,
): object {
  const all = [...(takesChanges(name) ? changes : []), ...(request.changes ?? [])];
  return { snapshot, ...request, changes: all.length === 0 ? undefined : all };
}

/** Asks about the page's cluster, snapshot and what-if changes, whenever the request differs in value. Null asks nothing. */
export function useQuestion<Name extends QuestionName>(
  name: Name,
  request: NoInfer<InputOf<Name>> | null,
): Question<Name> {
  const scope = useScope();
  const { cluster } = scope;
  const text = request && toJson(within(name, request, scope));
  const [running, setRunning] = useState<{ signal: AbortSignal; job: Job }>();
  const load = useMemo((): Load<Answered<Name>> | null => {
    if (text === null) return null;
    const sent = JSON.parse(text) as InputOf<Name>;
    return async (signal) => {
      const answer = await ask(cluster, name, sent, { signal, onJob: (job) => setRunning({ signal, job }) });
      return { name, request: sent, answer };
    };
  }, [cluster, name, text]);

  const [cancelled, setCancelled] = useState<{ load: typeof load }>();
  const isCancelled = load !== null && cancelled?.load === load;
  const loaded = useLoad(isCancelled ? null : load);
  const job = loaded.loading && running?.signal.aborted === false ? running.job : undefined;
  const drop = (): void => setCancelled({ load });
  const dropIfFruitless = ({ endedAt, hasAnswer }: Job): void => {
    if (endedAt !== null && !hasAnswer) drop();
  };
  const cancel = (): void => {
    if (job?.state !== 'RUNNING') drop();
    // A search ends by itself, with its best answer so far, and is followed until then.
    else cancelJob(job).then(dropIfFruitless, drop);
  };
  return {
    ...loaded,
    isIdle: load === null,
    isEdited: false,
    isCancelled,
    job,
    cancel,
    reload: () => {
      setCancelled(undefined);
      loaded.reload();
    },
  };
}

export interface FormQuestion<Name extends QuestionName> extends Question<Name> {
  /** Asks what is on screen. Give the request where the same click changes the form, as an example or a fix does. */
  submit: (request?: InputOf<Name>) => void;
}

/** For a form with a button: `onScreen` is asked only on `submit`, and is null while the form is incomplete. */
export function useFormQuestion<Name extends QuestionName>(
  name: Name,
  onScreen: NoInfer<InputOf<Name>> | null,
): FormQuestion<Name> {
  const [asked, setAsked] = useDraft<InputOf<Name> | null>(`asked/${name}/${useScope().cluster}`, null);
  const question = useQuestion(name, asked);
  const isAsked = (request: InputOf<Name> | null): boolean => toJson(request) === toJson(asked);
  const submit = (request: InputOf<Name> | null = onScreen): void => {
    if (question.loading && isAsked(request)) return;
    setAsked(request);
    // The question may be the same, and the snapshot newer.
    question.reload();
  };
  const isEdited = asked !== null && !isAsked(onScreen);
  return { ...question, error: isEdited ? undefined : question.error, isEdited, submit, reload: () => submit() };
}
