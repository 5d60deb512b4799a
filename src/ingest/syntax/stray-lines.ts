import { InputError } from '../../engine/base/input-error.js';

/** What kubectl, client-go's log and Helm print beside their data, which `2>&1` or a terminal mixes in; and Markdown's fences. */
export const REMARK =
  /^(?:Warning: |WARNING: |[IWE]\d{4} \d\d:\d\d:\d\d|No resources found|Cluster info dumped|Flag --|Pulled: |Digest: |```|\w+\.go:\d+: )/;
export const KUBECTL_ERROR = /^(?:Error from server|error: |Error: |Unable to connect to|The connection to the server)/;
export const LOG_START = '==== START logs for container ';
export const LOG_END = '==== END logs for container ';

const TABLE_HEADER = /^(?:NAMESPACE|NAME)[ \t]+[A-Z][A-Z()/ \t-]*(?:\r?\n|$)/;
const NAMES_ONLY = /^[a-z][a-z0-9.]*\/[a-z0-9.:-]+(?:\r?\n|$)/;
const DESCRIPTION = /^Name: {2,}\S/;

/** Refuses kubectl's outputs for people, which lack most of each object. */
export function refuseTable(start: string, place: () => string): void {
  if (TABLE_HEADER.test(start) || NAMES_ONLY.test(start)) throw tableOutput(place(), 'a table from kubectl');
  if (DESCRIPTION.test(start)) throw tableOutput(place(), 'the output of kubectl describe');
}

function tableOutput(place: string, what: string): InputError {
  return InputError.at('TABLE_OUTPUT', place, `This is ${what}, not the objects. Run kubectl get and add -o json`);
}
