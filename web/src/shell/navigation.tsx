import type { JSX } from 'preact';
import { useScope } from '../api/scope.js';
import { linkTo } from './route.js';
import { GROUPS, VIEWS } from './views.js';

interface Props {
  current: string;
  /** On a narrow screen it is a menu, which shows only while it is open. */
  isOpen: boolean;
  onFollow: () => void;
}

export function Navigation({ current, isOpen, onFollow }: Props): JSX.Element {
  const { cluster, snapshot } = useScope();
  return (
    <nav id="views" class={isOpen ? 'views open' : 'views'} aria-label="Views">
      {GROUPS.filter((name) => VIEWS.some(({ group }) => group === name)).map((name) => (
        <div key={name} role="group" aria-label={name}>
          <span aria-hidden>{name}</span>
          {VIEWS.filter(({ group }) => group === name).map(({ path, label }) => (
            <a
              key={path}
              href={linkTo(path, { cluster: cluster || undefined, snapshot })}
              aria-current={path === current ? 'page' : undefined}
              onClick={onFollow}
            >
              {label}
            </a>
          ))}
        </div>
      ))}
      <div role="group" aria-label="API">
        <span aria-hidden>API</span>
        <a href="docs">REST</a>
        <a href="graphql">GraphQL</a>
      </div>
    </nav>
  );
}
