import { Inject, Injectable } from '@nestjs/common';
import { InputError } from '../../engine/base/input-error.js';
import { parseSelector } from '../../engine/kubernetes/selectors.js';
import type { Principal } from '../auth/principal.js';
import { clusterNotFound } from '../clusters/clusters.service.js';
import { Config } from '../platform/config.js';
import { report } from '../platform/errors/report.js';
import { type Logger, LOGGER } from '../platform/logger.js';
import type { Requester } from '../platform/workers/lifetime.js';
import { Workers } from '../platform/workers/workers.js';
import { SnapshotRunner } from '../snapshots/snapshot-runner.js';
import { SnapshotsService } from '../snapshots/snapshots.service.js';
import { fleetRowOf } from './fleet-row.js';
import { FleetRepository, type Member } from './fleet.repository.js';
import type { FleetAnswer, FleetFitAnswer, FleetFitRequest, FleetFitRow, FleetQuery } from './fleet.schemas.js';
import { checkManifest, type FitFigures, fitOnMember, type MemberFit } from './fleet.task.js';

const UNANSWERED: FitFigures = {
  verdict: null,
  passed: false,
  headline: null,
  safety: null,
  requested: null,
  placed: null,
  nodesAdded: null,
  hourlyCost: null,
  monthlyCost: null,
  currency: null,
  message: null,
  warnings: [],
};

@Injectable()
export class FleetService {
  constructor(
    private readonly fleet: FleetRepository,
    private readonly snapshots: SnapshotsService,
    private readonly runner: SnapshotRunner,
    private readonly workers: Workers,
    private readonly config: Config,
    @Inject(LOGGER) private readonly logger: Logger,
  ) {}

  async overview({ clusters: names }: Principal, { selector = '' }: FleetQuery): Promise<FleetAnswer> {
    const figures = await this.fleet.figuresOf({ names, selector: parseSelector(selector, 'selector') });
    const now = new Date();
    return { rows: figures.map((each) => fleetRowOf(each, now)) };
  }

  async fit(caller: Principal, asked: FleetFitRequest, requester: Requester): Promise<FleetFitAnswer> {
    const { selector, clusters, allowPreemption, ...request } = asked;
    const members = await this.membersOf(caller, clusters, selector);
    const signal = requester.lifetime.deadline(this.config.limits.questionSeconds);
    const input = { manifest: request.manifest, limits: this.config.ingestLimits };
    await this.workers.questions.use({ requester, signal }, (worker) => worker.run(checkManifest, input, { signal }));

    // As many at once as there are workers: a whole fleet would overflow their queue.
    const question = { request: { ...request, verdicts: false }, allowPreemption };
    const waiting = members.entries();
    const rows: FleetFitRow[] = [];
    const work = async (): Promise<void> => {
      for (const [index, member] of waiting) rows[index] = await this.fitOn(member, question, requester);
    };
    await Promise.all(Array.from({ length: this.config.workers.questions }, work));
    return { rows };
  }

  private async membersOf(caller: Principal, names?: readonly string[], selector?: string): Promise<Member[]> {
    if (names && selector !== undefined) {
      throw InputError.at('INVALID_REQUEST', 'clusters', 'Give either "clusters" or "selector"');
    }
    for (const name of names ?? []) caller.requireCluster(name);
    const members = await this.fleet.list({
      names: names ?? caller.clusters,
      selector: parseSelector(selector ?? '', 'selector'),
    });
    const found = new Set(members.map(({ cluster }) => cluster));
    const missing = names?.find((name) => !found.has(name));
    if (missing !== undefined) throw clusterNotFound(missing);
    return members;
  }

  private async fitOn(member: Member, question: MemberFit, requester: Requester): Promise<FleetFitRow> {
    let row: FleetFitRow = {
      ...member,
      snapshotId: null,
      takenAt: null,
      errorCode: null,
      errorMessage: null,
      ...UNANSWERED,
    };
    try {
      const snapshot = await this.snapshots.open(member.cluster, question.request);
      row = { ...row, snapshotId: snapshot.facts.id, takenAt: snapshot.facts.takenAt };
      return { ...row, ...(await this.runner.run(snapshot, fitOnMember, question, requester)) };
    } catch (error) {
      requester.lifetime.ended.throwIfAborted();
      const { code, message } = report(error, this.logger);
      return { ...row, errorCode: code, errorMessage: message };
    }
  }
}
