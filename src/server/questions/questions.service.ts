import { randomUUID } from 'node:crypto';
import { Injectable, type OnApplicationBootstrap } from '@nestjs/common';
import { answerQuestion } from '../answers/answer.task.js';
import { asBuffer } from '../answers/encoding.js';
import type { Principal } from '../auth/principal.js';
import type { QuestionName } from '../../engine/contract/catalog.js';
import type { QuestionOptions } from '../../engine/contract/question.js';
import { PlansService } from '../plans/plans.service.js';
import type { Projection } from '../platform/schema/projection.js';
import { Workers } from '../platform/workers/workers.js';
import type { Requester } from '../platform/workers/lifetime.js';
import { SnapshotRunner } from '../snapshots/snapshot-runner.js';
import { SnapshotsService } from '../snapshots/snapshots.service.js';
import { warmUp } from './warm-up.task.js';

export interface Asking {
  readonly caller: Principal;
  readonly cluster: string;
  readonly name: QuestionName;
  /** Validated against the question's schema. */
  readonly request: QuestionOptions;
  readonly requester: Requester;
  /** The fields of the answer that are wanted; all by default. */
  readonly projection?: Projection;
}

@Injectable()
export class QuestionsService implements OnApplicationBootstrap {
  constructor(
    private readonly snapshots: SnapshotsService,
    private readonly runner: SnapshotRunner,
    private readonly plans: PlansService,
    private readonly workers: Workers,
  ) {}

  /** The server is ready only when a thread is, so that the first question waits for its snapshot alone. */
  async onApplicationBootstrap(): Promise<void> {
    await this.workers.questions.use({}, (worker) => worker.run(warmUp, null));
  }

  /** Returns the answer as JSON. */
  async ask({ caller, cluster, name, request, requester, projection = null }: Asking): Promise<Buffer> {
    if (request.save) caller.requireRole('UPLOAD');
    const snapshot = await this.snapshots.open(cluster, request);
    const planId = request.save ? randomUUID() : null;
    const { json, plan } = await this.runner.run(
      snapshot,
      answerQuestion,
      { name, request, planId, projection },
      requester,
    );
    if (plan) await this.plans.save(snapshot, plan);
    return asBuffer(json);
  }
}
