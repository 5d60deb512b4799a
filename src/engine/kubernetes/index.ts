export type * from './admission.js';
export type * from './cluster.js';
export type * from './custom-kinds.js';
export * from './kinds.js';
export type * from './meta.js';
export type * from './pod.js';
export type * from './security.js';
export type * from './storage.js';
export type * from './workloads.js';
