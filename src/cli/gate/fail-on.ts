import { InvalidArgumentError } from 'commander';
import { nearMiss } from '../../engine/base/near-words.js';
import { severity, type Severity } from '../../engine/contract/common.js';
import { FINDING_CODES } from '../../engine/contract/findings.js';
import { offering, spelled } from '../flags.js';

const LEVELS: readonly string[] = severity.options;
const CODES: readonly string[] = FINDING_CODES;
export const CONDITIONS = ['DOWNTIME', 'LASTING_HARM', 'PREEMPTION', 'QUORUM', 'WEAK_SNAPSHOT', 'WARNINGS'];
const KNOWN = [...CONDITIONS, ...LEVELS, ...CODES];

export const failOnList = offering(KNOWN, readFailOn);

/** Reads one `--fail-on`. An unknown word is an error, since a gate with a typo would never fail. */
function readFailOn(text: string, earlier: readonly string[] = []): string[] {
  const given = text.split(',').map((word) => {
    const name = word.trim().toUpperCase().replaceAll('-', '_');
    if (KNOWN.includes(name)) return name;
    const near = nearMiss(name, KNOWN);
    const advice = near === undefined ? '' : ` Did you mean ${spelled([near])}?`;
    throw new InvalidArgumentError(`Expected a finding's code, ${spelled([...CONDITIONS, ...LEVELS])}.${advice}`);
  });
  // A later level replaces an earlier one, as it always has.
  const hasLevel = given.some((name) => LEVELS.includes(name));
  return [...earlier.filter((name) => !(hasLevel && LEVELS.includes(name))), ...given];
}

export function needsAudit(failOn: readonly string[]): boolean {
  return failOn.some((name) => LEVELS.includes(name) || CODES.includes(name));
}

export function failsOnFinding(failOn: readonly string[], finding: { code: string; severity: Severity }): boolean {
  const reached = LEVELS.slice(0, LEVELS.indexOf(finding.severity) + 1);
  return failOn.some((name) => name === finding.code || reached.includes(name));
}
