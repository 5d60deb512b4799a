import { kubeObject } from '../meta.js';
import { dropped } from '../structures.js';

/** The spec is left out: it holds start-up scripts and login keys. */
export const tkeMachine = kubeObject({ spec: dropped });
