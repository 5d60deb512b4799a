import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { request, token } from '../api/client.js';
import { useAction } from '../api/use-action.js';
import { ShellDocument } from '../generated/graphql.js';
import { Form } from '../ui/form.js';
import { ErrorNotice } from '../ui/states.js';
import { Logo } from './logo.js';

export function SignIn({ onSignedIn }: { onSignedIn: () => void }): JSX.Element {
  const [secret, setSecret] = useState('');
  const { run, running, error } = useAction();
  const signIn = async (): Promise<void> => {
    token.set(secret.trim());
    await request(ShellDocument, {});
    onSignedIn();
  };
  return (
    <main class="sign-in">
      <Form class="card stack" onSubmit={() => run(signIn)}>
        <Logo />
        <div>
          <h1>Sign in</h1>
          <p class="muted">
            Use the server's <code>STOWAGE_TOKEN</code>, or a token from <code>stowage token create</code>. It is kept
            until you close this tab.
          </p>
        </div>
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
        <button class="primary" disabled={running}>
          Sign in
        </button>
      </Form>
    </main>
  );
}
