import { callRest, session, token } from './client.js';

const PENDING = 'stowage.pending-sign-in';
/** Set once someone has left. The provider still knows the browser, and would sign the next person in as the last. */
const ASK_WHO = 'stowage.ask-who';

/** What the tab remembers while the browser is at the identity provider. */
interface Pending {
  verifier: string;
  route: string;
}

let isLeaving = false;

/** Starts the page anew, so that nothing shown, typed or dropped stays in memory. The route holds names too. */
function leave(): void {
  isLeaving = true;
  document.body.hidden = true;
  history.replaceState(null, '', location.pathname);
  location.reload();
}

export function signOut(): void {
  // The tab forgets the secret even if the server cannot be told.
  callRest('sso/session', { method: 'DELETE', keepalive: true }).catch(() => undefined);
  localStorage.setItem(ASK_WHO, 'true');
  token.clear();
  leave();
}

/** Signs out whoever the server turns down, or else calls `onStranger`. Returns the way to stop. */
export function watchSession(onStranger: () => void): () => void {
  const watching = new AbortController();
  const { signal } = watching;
  const onRefused = (): void => {
    if (token.get() !== null) signOut();
    else if (!isLeaving) onStranger();
  };
  session.addEventListener('unauthenticated', onRefused, { signal });

  // Back restores an earlier page with all its memory, whoever has signed in since.
  let lastToken: string | null = null;
  addEventListener('pagehide', () => (lastToken = token.get()), { signal });
  addEventListener('pageshow', ({ persisted }) => persisted && token.get() !== lastToken && leave(), { signal });
  return () => watching.abort();
}

/** Keeps a token once the server has accepted it. */
export async function signInWith(secret: string): Promise<void> {
  await callRest('v1/viewer', {}, secret);
  token.set(secret);
}

export async function offersSso(signal: AbortSignal): Promise<boolean> {
  return (await callRest<{ enabled: boolean }>('sso/status', { signal })).enabled;
}

/** Sends the browser to the identity provider. */
export async function beginSso(): Promise<void> {
  const query = new URLSearchParams({ redirectUri: location.origin + location.pathname });
  if (localStorage.getItem(ASK_WHO) !== null) query.set('prompt', 'login');
  const { url, verifier } = await callRest<{ url: string; verifier: string }>(`sso/authorization?${query.toString()}`);
  sessionStorage.setItem(PENDING, JSON.stringify({ verifier, route: location.hash } satisfies Pending));
  location.assign(url);
}

/** Whether the provider has just sent the browser back, from a sign-in that this tab began. */
export function isBackFromSso(): boolean {
  return sessionStorage.getItem(PENDING) !== null && new URLSearchParams(location.search).has('state');
}

export async function finishSso(): Promise<void> {
  const { verifier, route } = JSON.parse(sessionStorage.getItem(PENDING) ?? '') as Pending;
  const body = JSON.stringify({ callbackUrl: location.href, verifier });
  sessionStorage.removeItem(PENDING);
  // Whoever is turned down may try another account.
  localStorage.setItem(ASK_WHO, 'true');
  history.replaceState(null, '', location.pathname + route);
  token.set((await callRest<{ secret: string }>('sso/session', { method: 'POST', body })).secret);
  localStorage.removeItem(ASK_WHO);
}
