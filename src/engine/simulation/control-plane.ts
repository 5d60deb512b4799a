import type { Workload } from '../model/workload.js';
import type { ApiServer } from './api-server.js';
import type { Context } from './context.js';
import type { NodeApi } from './node-api.js';
import type { Vacancies } from './vacancies.js';

/** What a controller or a client can see and do. It cannot reach the scheduler, the kubelets or the recorder. */
export interface ControlPlane extends Context {
  readonly api: ApiServer;
  readonly nodes: NodeApi;
  readonly vacancies: Vacancies;
  /** Has the workload's controller look at it, once, later in this instant. */
  syncSoon(workload: Workload): void;
}
