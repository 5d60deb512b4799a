import { createContext } from 'preact';
import { useContext } from 'preact/hooks';
import type { InputOf } from './ask.js';

export type Change = NonNullable<InputOf<'drain'>['changes']>[number];

/** What every question on the page is about. */
export interface Scope {
  cluster: string;
  /** An older snapshot's id; undefined for the latest. */
  snapshot?: string;
  /** What-if steps, which come before a question's own. */
  changes: readonly Change[];
  setChanges: (changes: readonly Change[]) => void;
}

export const ScopeContext = createContext<Scope>({ cluster: '', changes: [], setChanges: () => undefined });

export const useScope = (): Scope => useContext(ScopeContext);
