import { useEffect, useState } from 'preact/hooks';

/** A view, and what it shows: `#/drain?cluster=demo&node=general-1`, or `#/plans/ID`. */
export interface Route {
  view: string;
  id?: string;
  params: URLSearchParams;
}

export function linkTo(view: string, params: Record<string, string | undefined> = {}): string {
  const given = Object.entries(params).filter((entry): entry is [string, string] => entry[1] !== undefined);
  return `#/${view}${given.length > 0 ? `?${new URLSearchParams(given).toString()}` : ''}`;
}

export function useRoute(): Route {
  const [hash, setHash] = useState(location.hash);
  useEffect(() => {
    const follow = (): void => setHash(location.hash);
    follow();
    addEventListener('hashchange', follow);
    return () => removeEventListener('hashchange', follow);
  }, []);
  const [, view, id, query] = /^#\/([^/?]+)(?:\/([^?]+))?(.*)$/.exec(hash) ?? [];
  return { view: view ?? 'cluster', id, params: new URLSearchParams(query) };
}
