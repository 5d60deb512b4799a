import type { JSX } from 'preact';
import { token } from '../api/client.js';
import { signOut } from '../api/session.js';
import { Logo } from './logo.js';
import { linkTo } from './route.js';
import { toggleTheme } from './theme.js';

interface Props {
  view: string;
  cluster?: string;
  clusters: string[];
  viewer: string;
  isMenuOpen: boolean;
  onMenu: () => void;
}

export function Header({ view, cluster, clusters, viewer, isMenuOpen, onMenu }: Props): JSX.Element {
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
          {cluster !== undefined && !clusters.includes(cluster) && <option disabled>{cluster}</option>}
        </select>
      )}
      <div class="row">
        <button class="quiet" aria-label="Switch between light and dark" onClick={toggleTheme}>
          <span class="theme-mark" />
        </button>
        {token.get() !== null && (
          <button class="quiet" title={`Signed in as ${viewer}`} onClick={signOut}>
            Sign out
          </button>
        )}
        <button class="menu" aria-controls="views" aria-expanded={isMenuOpen} onClick={onMenu}>
          Menu
        </button>
      </div>
    </header>
  );
}
