import { createContext } from 'preact';

/** Whether the viewer's role may store snapshots and plans. */
export const MayStore = createContext(false);
