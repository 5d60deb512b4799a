import { indented, orExit, say } from '../base/shell.js';
import type { CommandFlags } from '../contract/drain.js';
import { kubectl } from './kubectl.js';

const READY = '.status.conditions[?(@.type=="Ready")]';
const LEAST_PATIENCE_SECONDS = 3600;

/** `wait_until COMMAND…`, which outlasts an API server that is away for a while. */
export function waitFunction(expectedSeconds: number): string[] {
  const patience = Math.max(LEAST_PATIENCE_SECONDS, Math.ceil(expectedSeconds * 4));
  return [
    `patience=\${STOWAGE_WAIT_SECONDS:-${patience}}`,
    'wait_until() {',
    ...indented([
      'deadline=$(($(date +%s) + patience))',
      'until "$@"; do',
      '  [ "$(date +%s)" -lt "$deadline" ] || { echo "Gave up after ${patience}s: $1 $2" >&2; return 1; }',
      '  sleep 5',
      'done',
    ]),
    '}',
  ];
}

/**
 * A drained node is still Ready, so `kubectl wait` alone would return before anyone has touched it. An upgrade shows
 * in `nodeInfo` (the versions and the boot ID), or in the node having left Ready.
 */
export function returnFunctions(flags: CommandFlags): string[] {
  const get = kubectl(flags, 'get', 'node', '-o', `jsonpath={.status.nodeInfo}{${READY}.lastTransitionTime}`);
  return [`state_of() { ${get} "$1"; }`, 'has_changed() { now=$(state_of "$1") && [ "$now" != "$2" ]; }'];
}

export function awaitReturn(node: string, flags: CommandFlags): string[] {
  return [
    orExit(`before=$(state_of ${node})`),
    say(`Upgrade ${node} now. This goes on when it has restarted or changed, and is Ready.`),
    orExit(`wait_until has_changed ${node} "$before"`),
    orExit(`${kubectl(flags, 'wait', '--for=condition=Ready', `node/${node}`)} --timeout="\${patience}s"`),
  ];
}

/** No one knows what a new node will be called, and it may take an old one's name. So nodes are told apart by UID. */
export function joinFunctions(flags: CommandFlags): string[] {
  const row = `{.metadata.uid} {.metadata.name} {${READY}.status}{"\\n"}`;
  return [
    `list_nodes() { ${kubectl(flags, 'get', 'nodes', '-o', `jsonpath={range .items[*]}${row}{end}`)}; }`,
    'new_nodes() {',
    ...indented([
      'list_nodes | while read -r uid name ready; do',
      '  case $old_nodes in *"$uid"*) ;; *) [ "$ready" != True ] || echo "$name" ;; esac',
      'done',
    ]),
    '}',
    'have_joined() { [ "$(new_nodes | grep -c .)" -ge "$1" ]; }',
  ];
}

/** Nodes that join from here on are new. */
export const NOTE_OLD_NODES = orExit('old_nodes=$(list_nodes)');

export function awaitNewNodes(count: number): string {
  return orExit(`wait_until have_joined ${count}`);
}
