import type { Typed } from '../meta.js';

/** A native node of TKE. Only its metadata is kept, which has its price. */
export type TkeMachine = Typed<'Machine.node.tke.cloud.tencent.com'>;
