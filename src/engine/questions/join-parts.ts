import { withFewDisagreements } from '../agreement/index.js';
import type { AnswerOf, QuestionName } from '../contract/catalog.js';
import type { Warning } from '../contract/common.js';
import { Warnings } from '../model/warnings.js';
import { byWorkload, workloadKey } from '../model/workload.js';

type Join<Name extends QuestionName> = (parts: readonly AnswerOf<Name>[]) => Partial<AnswerOf<Name>>;

/** The questions that are one `sweep`, and so can be asked in parts, each with the fields in which its parts differ. */
const SWEEPS: { readonly [Name in QuestionName]?: Join<Name> } = {
  drainability: (parts) => ({ nodes: parts.flatMap(({ nodes }) => nodes) }),
  resilience(parts) {
    const timing = new Map(parts.flatMap((part) => part.timing).map((each) => [workloadKey(each.workload), each]));
    return {
      domains: parts.flatMap(({ domains }) => domains),
      timing: [...timing.values()].sort((a, b) => byWorkload(a.workload, b.workload)),
    };
  },
};

export function isSweep(name: QuestionName): boolean {
  return name in SWEEPS;
}

/** The answer that the whole sweep would have given, from those of all its parts, in order. */
export function joinParts<Name extends QuestionName>(name: Name, parts: readonly AnswerOf<Name>[]): AnswerOf<Name> {
  const [first] = parts;
  const join: Join<Name> | undefined = SWEEPS[name];
  if (!first || !join) throw new Error(`There are no parts of a ${name} to join`);
  const lists = parts.map((part: { warnings: Warning[] }) => part.warnings);
  return { ...first, ...join(parts), warnings: joinWarnings(lists) };
}

/** As in one session, the first word on a subject stands. */
function joinWarnings(lists: readonly Warning[][]): Warning[] {
  const topicOf = ({ code, subject, message }: Warning): string => `${code} ${subject ?? message}`;
  const topics = new Set<string>();
  const joined = new Warnings();
  for (const list of lists) {
    joined.addAll(list.filter((warning) => !topics.has(topicOf(warning))));
    for (const warning of list) topics.add(topicOf(warning));
  }
  return withFewDisagreements(joined.list());
}
