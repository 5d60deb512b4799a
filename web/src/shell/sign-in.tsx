import type { JSX } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { beginSso, finishSso, isBackFromSso, offersSso, signInWith } from '../api/session.js';
import { useAction } from '../api/use-action.js';
import { useLoad } from '../api/use-query.js';
import { Form } from '../ui/form.js';
import { ErrorNotice } from '../ui/states.js';
import { Logo } from './logo.js';

export function SignIn({ onSignedIn }: { onSignedIn: () => void }): JSX.Element {
  const [secret, setSecret] = useState('');
  const { run, running, error } = useAction();
  const hasSso = useLoad(offersSso).data;
  useEffect(() => {
    if (isBackFromSso()) run(() => finishSso().then(onSignedIn));
  }, [run, onSignedIn]);
  return (
    <main class="sign-in">
      <Form class="card stack" onSubmit={() => run(() => signInWith(secret.trim()).then(onSignedIn))}>
        <Logo />
        <h1>Sign in</h1>
        {hasSso && (
          <button type="button" class="primary" disabled={running} onClick={() => run(beginSso)}>
            Continue with single sign-on
          </button>
        )}
        <p class="muted">
          {hasSso ? 'Or use' : 'Use'} the server's <code>STOWAGE_TOKEN</code>, or a token from{' '}
          <code>stowage token create</code>. It is kept until you close this tab.
        </p>
        <label class="field">
          Token
          <input
            type="password"
            required
            autofocus
            pattern="\s*[!-~]+\s*"
            title="A token has no spaces or accents."
            value={secret}
            onInput={(event) => setSecret(event.currentTarget.value)}
          />
        </label>
        {error && <ErrorNotice error={error} />}
        <button class={hasSso ? undefined : 'primary'} disabled={running}>
          Sign in
        </button>
      </Form>
    </main>
  );
}
