import type { AnswerOf, QuestionName, RequestOf } from '../engine/contract/catalog.js';
import type { Finding, FindingsRequest } from '../engine/contract/findings.js';
import type { FitRequest } from '../engine/contract/fit.js';
import type { QuestionOptions } from '../engine/contract/question.js';
import { type Concern, concernsOf, isConcern } from '../engine/headline/index.js';
import { type Check, checksOf, type Gate, refusalsOf, sentenceOf } from './gate/checks.js';
import { failsOnFinding, needsAudit } from './gate/fail-on.js';
import { renderJunit } from './gate/junit.js';
import { objectsIn } from './gate/manifest-objects.js';
import { renderSarif } from './gate/sarif.js';
import { annotatedIn, reasonToIgnore, type Suppression } from './gate/suppressions.js';
import type { Report } from './output/report.js';
import type { Question, QuestionFlags } from './question.js';
import { closingBlocks } from './reports/common.js';
import { withHeadline } from './reports/headline.js';
import { withPreparation } from './reports/preparation.js';
import { EXIT, type Session } from './session.js';
import type { Planner } from './sources/planner.js';

interface Answered<Name extends QuestionName> {
  readonly request: RequestOf<Name>;
  readonly result: AnswerOf<Name>;
  readonly planner: Planner;
  readonly ignored: readonly Suppression[];
}

/** What a gate needs of any request. */
type Asked = QuestionOptions & Partial<Pick<FitRequest, 'manifest' | 'namespace' | 'regressionsOnly' | 'patches'>>;

interface Judgement {
  readonly gate: Gate;
  readonly concerns: readonly Concern[];
  readonly checks: readonly Check[];
}

/** What speaks against an answer, and which of that fails the gate. */
export async function judge<Name extends QuestionName>(
  name: Name,
  { request, result, planner, ignored }: Answered<Name>,
  failOn: readonly string[],
  session: Session,
): Promise<Judgement> {
  const asked: Asked = request;
  const objects = objectsIn(session.manifests, asked.namespace);
  const own = findingsIn(result);
  // An audit fails on errors unasked.
  const gate: Gate = {
    failOn: own === undefined ? failOn : [...failOn, 'ERROR'],
    suppressions: [...ignored, ...annotatedIn(objects)],
    objects,
  };
  const findings = own ?? (needsAudit(failOn) ? await audit(planner, asked, result.snapshot.id, failOn) : []);
  const ageSeconds = (Date.now() - (planner.takenBy ?? Date.parse(result.snapshot.takenAt))) / 1000;
  const concerns = concernsOf(name, result, { request: asked, ageSeconds });
  const checks = checksOf({ concerns, findings, warnings: result.warnings }, gate);
  return { gate, concerns, checks };
}

/** Judges an answer, prints it, and sets the exit code. */
export async function conclude<Name extends QuestionName>(
  question: Question<Name>,
  answered: Answered<Name>,
  { output, failOn = [] }: QuestionFlags,
  session: Session,
): Promise<void> {
  const { result, planner } = answered;
  const { gate, concerns, checks } = await judge(question.name, answered, failOn, session);
  const own = findingsIn(result);
  const standing = own?.filter((finding) => reasonToIgnore(gate.suppressions, finding) === undefined);
  const judged = { ...result, ...(standing && { findings: standing }) };
  const isYes = question.isYes(judged);
  session.exitCode = isYes && !checks.some(({ fails }) => fails) ? EXIT.yes : EXIT.no;

  // The audit's report lists its findings itself, and only a flag's doing is worth pointing out.
  const isNews = ({ code, severity, reason }: Check): boolean =>
    reason !== undefined || severity !== 'ERROR' || !own?.some((finding) => finding.code === code);
  const news = checks.filter(isNews);
  const link = result.planId === null ? undefined : planner.linkTo?.(result.planId);
  const warnings = result.warnings.filter((warning) => !isConcern(warning));
  const report = (isWide: boolean): Report => [
    ...withHeadline(withPreparation(question.report(judged, isWide), answered.request), concerns, news, isWide),
    ...closingBlocks({ ...result, warnings: isWide ? result.warnings : warnings }, link, isWide),
  ];
  if (output !== 'sarif' && output !== 'junit') {
    session.print(output, result, report);
    const isData = output === 'json' || output === 'yaml';
    for (const check of news) if (isData && check.fails) session.note(`${check.code}: ${sentenceOf(check)}`);
    return;
  }

  const headline = report(false).find((block) => block.type === 'verdict')?.text ?? 'Answered';
  const culprits = question.culprits?.(judged) ?? [];
  const reasons = culprits.length > 0 ? culprits : [{ subject: null, message: headline }];
  const all = [...(isYes || own ? [] : refusalsOf(reasons, gate)), ...checks];
  session.write(
    output === 'sarif'
      ? renderSarif(all, gate.objects.find(({ location }) => location)?.location)
      : renderJunit(`stowage ${question.name}`, headline, all),
  );
}

function findingsIn(answer: object & { readonly findings?: Finding[] }): Finding[] | undefined {
  return answer.findings;
}

/** The findings that `--fail-on` names, on the same snapshot, with the same changes and manifest. */
async function audit(planner: Planner, asked: Asked, snapshot: string, failOn: readonly string[]): Promise<Finding[]> {
  const { manifest, namespace, regressionsOnly, changes, kubernetesVersion, autoscale, timing, sidecars, settings } =
    asked;
  const request: FindingsRequest = { snapshot, changes, kubernetesVersion, autoscale, timing, sidecars, settings };
  const { findings } = await planner.ask('findings', {
    ...request,
    ...(manifest !== undefined && { manifest, namespace, regressionsOnly }),
  });
  return findings.filter((finding) => failsOnFinding(failOn, finding));
}
