/** The warnings that put every figure of a snapshot in doubt, each with its heading. */
export const DOUBTS: ReadonlyMap<string, string> = new Map([
  ['NO_NODE_IN_COMMON', 'Is this the right cluster?'],
  ['PARTIAL_SNAPSHOT', 'This dump is partial'],
  ['KUBECTL_ERROR', 'This dump may be partial'],
  ['PODS_ON_UNKNOWN_NODES', 'This dump lacks nodes'],
]);
