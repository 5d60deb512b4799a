import type { Severity, Warning } from '../../engine/contract/common.js';
import type { Finding } from '../../engine/contract/findings.js';
import { type Concern, isConcern } from '../../engine/headline/index.js';
import { failsOnFinding } from './fail-on.js';
import type { Location, ManifestObject } from './manifest-objects.js';
import { reasonToIgnore, type Suppression } from './suppressions.js';

export interface Remark {
  readonly code: string;
  readonly severity: Severity;
  readonly subject: string | null;
  readonly message: string;
}

/** One thing that an answer holds against a change, and what the gate makes of it. */
export interface Check extends Remark {
  readonly fails: boolean;
  /** Why it is suppressed. */
  readonly reason?: string | undefined;
  readonly location?: Location | undefined;
}

export interface Gate {
  readonly failOn: readonly string[];
  readonly suppressions: readonly Suppression[];
  readonly objects: readonly ManifestObject[];
}

interface Evidence {
  readonly concerns: readonly Concern[];
  readonly findings: readonly Finding[];
  readonly warnings: readonly Warning[];
}

export function checksOf({ concerns, findings, warnings }: Evidence, gate: Gate): Check[] {
  const { failOn, suppressions } = gate;
  const check = ({ code, severity, subject, message }: Remark, isListed: boolean): Check => {
    const reason = reasonToIgnore(suppressions, { code, subject });
    const fails = isListed && reason === undefined;
    return { code, severity, subject, message, fails, reason, location: locate(gate, subject) };
  };
  const failsOn = ({ severity }: Warning): boolean => failOn.includes('WARNINGS') && severity !== 'INFO';
  return [
    ...concerns.map(({ kind, severity, ...rest }) =>
      check({ ...rest, code: kind, severity: severity === 'DANGER' ? 'ERROR' : 'WARNING' }, failOn.includes(kind)),
    ),
    ...findings.map((finding) => check(finding, failsOnFinding(failOn, finding))),
    ...warnings.filter((each) => failsOn(each) || !isConcern(each)).map((each) => check(each, failsOn(each))),
  ];
}

/** Why the answer itself is a no. Nothing suppresses that. */
export function refusalsOf(reasons: readonly Pick<Remark, 'subject' | 'message'>[], gate: Gate): Check[] {
  return reasons.map((each) => ({
    ...each,
    code: 'VERDICT',
    severity: 'ERROR',
    fails: true,
    location: locate(gate, each.subject),
  }));
}

/** Of an object that is given twice, the last stands. */
function locate({ objects }: Gate, subject: string | null): Location | undefined {
  return objects.findLast((object) => object.subject === subject)?.location;
}

export function sentenceOf({ subject, message }: Pick<Remark, 'subject' | 'message'>): string {
  return subject === null || message.includes(subject.replace(/^\S+ /, '')) ? message : `${subject}: ${message}`;
}
