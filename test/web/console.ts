import { readFileSync } from 'node:fs';
import { beforeAll } from '@jest/globals';
import { inRoot } from '../api/support/process.js';
import { type TestServer, useServer } from '../api/support/server.js';
import type { Raw } from '../support/objects.js';
import { useVisitor, type Visitor } from './visitor.js';

export const TOKEN = 'the-admin-token-of-the-browser-tests';

export const listOf = (...items: Raw[]): string => JSON.stringify({ apiVersion: 'v1', kind: 'List', items });

interface Console {
  server: TestServer;
  visitor: Visitor;
  /** Signs in, and shows a route such as `#/fit?cluster=demo`. */
  open: (route: string) => Promise<void>;
}

/** A server with the cluster `demo`, on PostgreSQL where TEST_DATABASE_URL is set, and a browser for a file's tests. */
export function useConsole(env: Record<string, string> = {}): Console {
  const server = useServer({ STOWAGE_TOKEN: TOKEN, STOWAGE_WARM_UP: 'false', ...env });
  const visitor = useVisitor(server);
  beforeAll(() => server.upload('demo', readFileSync(inRoot('examples/demo-cluster.json'))));
  return { server, visitor, open: (route) => visitor.signIn(TOKEN, route) };
}
