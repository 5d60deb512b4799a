import { indented, orExit } from '../base/shell.js';

/** The work on one node: its drain, and what follows if that succeeds. */
export interface Lane {
  readonly drain: string;
  readonly after: readonly string[];
}

/**
 * Runs the lanes at once, waits for them all, and exits if one failed. A shell shields background jobs from Ctrl-C, so
 * traps pass it on: to each lane, and from there to its drain. `"$@"` holds the lanes' process IDs.
 */
export function sideBySide(lanes: readonly Lane[]): string[] {
  if (lanes.length === 1) return lanes.flatMap(({ drain, after }) => [orExit(drain), ...after]);
  return [
    'set --; failed=0',
    `trap 'kill "$@" 2>/dev/null; exit 130' INT TERM HUP`,
    ...lanes.flatMap(({ drain, after }) => [
      '(',
      ...indented([`trap 'kill $!; exit 1' TERM`, `${drain} &`, orExit('wait $!'), 'trap - TERM', ...after]),
      ') & set -- "$@" $!',
    ]),
    'for lane in "$@"; do wait "$lane" || failed=1; done',
    'set --',
    orExit('[ "$failed" = 0 ]'),
  ];
}
