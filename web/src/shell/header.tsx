import type { JSX } from 'preact';
import { token } from '../api/client.js';
import { signOut } from '../api/session.js';
import { Logo } from './logo.js';
import { linkTo } from './route.js';
import { toggleTheme } from './theme.js';

export const TABS = new Map([
  ['cluster', 'Cluster'],
  ['fit', 'Fit'],
  ['drain', 'Drain'],
  ['upgrade', 'Upgrade'],
  ['plans', 'Plans'],
  ['max-pods', 'Max pods'],
]);

interface Props {
  view: string;
  cluster?: string;
  clusters: string[];
  viewer: string;
}

export function Header({ view, cluster, clusters, viewer }: Props): JSX.Element {
  return (
    <header class="top">
      <a href={linkTo('cluster', { cluster })}>
        <Logo />
      </a>
      {clusters.length > 0 && (
        <select
          aria-label="Cluster"
          value={cluster}
          onChange={(event) => location.assign(linkTo(view, { cluster: event.currentTarget.value }))}
        >
          {clusters.map((name) => (
            <option key={name}>{name}</option>
          ))}
        </select>
      )}
      <nav aria-label="Views">
        {[...TABS].map(([name, label]) => (
          <a key={name} href={linkTo(name, { cluster })} aria-current={name === view ? 'page' : undefined}>
            {label}
          </a>
        ))}
      </nav>
      <div class="row">
        <a class="button quiet" href="docs">
          REST
        </a>
        <a class="button quiet" href="graphql">
          GraphQL
        </a>
        <button class="quiet" aria-label="Switch between light and dark" onClick={toggleTheme}>
          <span class="theme-mark" />
        </button>
        {token.get() !== null && (
          <button class="quiet" title={`Signed in as ${viewer}`} onClick={signOut}>
            Sign out
          </button>
        )}
      </div>
    </header>
  );
}
