import type { AnswerOf, QuestionName } from '../../engine/contract/catalog.js';
import type { Report } from '../output/report.js';
import { agreementReport } from './agreement.js';
import { auditReport } from './audit.js';
import { capacityReport } from './capacity.js';
import { consolidateReport } from './consolidate.js';
import { costReport } from './cost.js';
import { drainReport } from './drain.js';
import { drainabilityReport } from './drainability.js';
import { explainReport, fitReport } from './fit.js';
import { headroomReport } from './headroom.js';
import { podLimitsReport } from './max-pods.js';
import { migrateReport } from './migrate.js';
import { peakReport } from './peak.js';
import { resilienceReport } from './resilience.js';
import { scaleDownReport } from './scale-down.js';
import { scaleUpReport } from './scale-up.js';
import { upgradeReport } from './upgrade.js';

const REPORTS: { readonly [Name in QuestionName]: (answer: AnswerOf<Name>, isWide: boolean) => Report } = {
  fit: fitReport,
  explain: explainReport,
  drain: drainReport,
  drainability: drainabilityReport,
  headroom: (answer, isWide) => headroomReport(answer, 1, isWide),
  peak: peakReport,
  migrate: migrateReport,
  scaleUp: scaleUpReport,
  scaleDown: scaleDownReport,
  consolidate: consolidateReport,
  findings: auditReport,
  podLimits: podLimitsReport,
  upgrade: upgradeReport,
  resilience: resilienceReport,
  capacity: capacityReport,
  cost: costReport,
  agreement: agreementReport,
};

export function reportOf<Name extends QuestionName>(name: Name, answer: AnswerOf<Name>, isWide: boolean): Report {
  return REPORTS[name](answer, isWide);
}
