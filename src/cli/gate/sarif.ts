import { isAbsolute, relative, sep } from 'node:path';
import { RELEASE } from '../../runtime/package.js';
import { type Check, sentenceOf } from './checks.js';
import type { Location } from './manifest-objects.js';

/** SARIF 2.1.0. GitHub refuses a result with no file, so one that is about no object is put at `fallback`. */
export function renderSarif(checks: readonly Check[], fallback: Location | undefined): string {
  const rules = [...new Set(checks.map(({ code }) => code))].map((id) => ({ id }));
  const results = checks.map((check) => {
    const { code, severity, fails, reason, subject, location = fallback } = check;
    const place = {
      ...(location && { physicalLocation: physical(location) }),
      ...(subject !== null && { logicalLocations: [{ fullyQualifiedName: subject }] }),
    };
    return {
      ruleId: code,
      level: fails ? 'error' : severity === 'INFO' ? 'note' : 'warning',
      message: { text: sentenceOf(check) },
      locations: Object.keys(place).length === 0 ? [] : [place],
      suppressions: reason === undefined ? [] : [{ kind: 'external', justification: reason }],
    };
  });
  const run = { tool: { driver: { name: 'Stowage', version: RELEASE, rules } }, results };
  const log = { $schema: 'https://json.schemastore.org/sarif-2.1.0.json', version: '2.1.0', runs: [run] };
  return `${JSON.stringify(log, null, 2)}\n`;
}

function physical({ file, line }: Location): object {
  const steps = (isAbsolute(file) ? relative('.', file) : file).split(sep).filter((step) => step !== '.');
  return { artifactLocation: { uri: steps.map(encodeURIComponent).join('/') }, region: { startLine: line } };
}
