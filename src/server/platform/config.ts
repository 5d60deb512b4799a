import { availableParallelism } from 'node:os';
import { resolve } from 'node:path';
import { z } from 'zod';
import { type ClusterSettings, retention } from '../../engine/contract/settings.js';
import { DEFAULT_LIMITS } from '../../ingest/index.js';
import { StartupError } from './errors/startup-error.js';
import { isLoopback } from './loopback.js';
import { oidcEnvironment, oidcSettings, requireWholeOidc } from './oidc-settings.js';

const MIB = 2 ** 20;
const DAY_SECONDS = 86_400;

const number = z.coerce.number({ error: 'Expected a number' });
const positive = number.int('Expected a whole number').min(1);
const seconds = number.positive().max(DAY_SECONDS);
const json = z.string().transform((text, context): unknown => {
  try {
    return JSON.parse(text);
  } catch {
    context.addIssue('Expected JSON');
    return z.NEVER;
  }
});

/** Every setting, under the name of its environment variable. */
export const environment = z.object({
  HOST: z.string().default('127.0.0.1'),
  PORT: number.int().min(0).max(65_535).default(3000),
  DATABASE_URL: z
    .string()
    .regex(/^postgres(ql)?:\/\//, 'Expected a URL that starts with postgresql://')
    .optional(),
  STOWAGE_DATABASE_CONNECTIONS: positive.min(2).default(10),
  STOWAGE_DATA_DIR: z.string().default('.stowage'),
  STOWAGE_DEMO: z.stringbool().default(true),
  STOWAGE_WARM_UP: z.stringbool().default(true),
  STOWAGE_TOKEN: z
    .string()
    .trim()
    .regex(/^[!-~]{16,}$/, 'Expected at least 16 characters with no space; try `openssl rand -hex 32`')
    .optional(),
  STOWAGE_NEW_CLUSTER_RETENTION: json.pipe(retention).optional(),
  ...oidcEnvironment.shape,
  STOWAGE_LOG_LEVEL: z.enum(['debug', 'info', 'warn', 'error', 'silent']).default('info'),
  STOWAGE_SHUTDOWN_SECONDS: seconds.default(25),
  STOWAGE_JOB_POLL_SECONDS: seconds.min(0.5).max(60).default(2),
  STOWAGE_WORKERS: positive.default(Math.min(Math.max(availableParallelism(), 2), 4)),
  STOWAGE_UPLOAD_WORKERS: positive.default(4),
  STOWAGE_WORKER_HEAP_BYTES: positive.min(32 * MIB).default(2048 * MIB),
  STOWAGE_WORKER_CACHE_BYTES: positive.default(512 * MIB),
  STOWAGE_MAX_QUEUE: number.int().min(0).default(100),
  STOWAGE_QUESTION_TIMEOUT_SECONDS: seconds.default(60),
  // pg-boss takes no time limit of a whole day.
  STOWAGE_JOB_TIMEOUT_SECONDS: seconds.max(DAY_SECONDS / 2).default(3600),
  STOWAGE_JOB_KEEP_SECONDS: number
    .positive()
    .max(30 * DAY_SECONDS)
    .default(DAY_SECONDS),
  STOWAGE_MAX_JOBS: positive.default(20),
  STOWAGE_UPLOAD_IDLE_SECONDS: seconds.default(120),
  STOWAGE_UPLOAD_TIMEOUT_SECONDS: seconds.default(3600),
  STOWAGE_REQUESTS_PER_MINUTE: positive.default(30_000),
  STOWAGE_MAX_DUMP_BYTES: positive.default(DEFAULT_LIMITS.maxDumpBytes),
  STOWAGE_MAX_STORED_BYTES: positive.default(256 * MIB),
  STOWAGE_MAX_OBJECT_BYTES: positive.max(256 * MIB).default(DEFAULT_LIMITS.maxObjectBytes),
  STOWAGE_MAX_NODES: positive.default(DEFAULT_LIMITS.maxNodes),
  STOWAGE_MAX_PODS: positive.default(DEFAULT_LIMITS.maxPods),
  STOWAGE_MAX_REPLICAS: positive.default(200_000),
  STOWAGE_MAX_DEPTH: positive.max(1000).default(DEFAULT_LIMITS.maxDepth),
  STOWAGE_MAX_ALIAS_NODES: positive.default(DEFAULT_LIMITS.maxAliasNodes),
  STOWAGE_MAX_GRAPHQL_DEPTH: positive.default(15),
  STOWAGE_MAX_GRAPHQL_COST: positive.default(2_000_000),
});

export type Environment = Readonly<Record<string, string | undefined>>;

/** The validated settings. */
export class Config {
  readonly host;
  readonly port;
  readonly database;
  readonly loadsDemo;
  readonly warmsUp;
  readonly newClusterSettings: ClusterSettings;
  readonly adminToken;
  readonly oidc;
  readonly logLevel;
  readonly shutdownSeconds;
  readonly jobPollSeconds;
  readonly jobKeepSeconds;
  readonly workers;
  readonly limits;
  readonly ingestLimits;

  /** Throws a StartupError that names every bad setting. An empty variable counts as unset. */
  constructor(variables: Environment) {
    const given = Object.fromEntries(Object.entries(variables).filter(([, value]) => value));
    const parsed = environment.superRefine(requireWholeOidc).safeParse(given);
    if (!parsed.success) {
      const lines = parsed.error.issues.map(({ path, message }) => `  ${path.join('.')}: ${message}`);
      throw new StartupError(['Invalid settings:', ...lines].join('\n'));
    }
    const env = parsed.data;
    this.host = env.HOST;
    this.port = env.PORT;
    this.database = {
      url: env.DATABASE_URL,
      connections: env.STOWAGE_DATABASE_CONNECTIONS,
      dataDir: resolve(env.STOWAGE_DATA_DIR),
    };
    this.loadsDemo = env.STOWAGE_DEMO;
    this.warmsUp = env.STOWAGE_WARM_UP;
    this.newClusterSettings = env.STOWAGE_NEW_CLUSTER_RETENTION ? { retention: env.STOWAGE_NEW_CLUSTER_RETENTION } : {};
    this.adminToken = env.STOWAGE_TOKEN;
    this.oidc = oidcSettings(env);
    this.logLevel = env.STOWAGE_LOG_LEVEL;
    this.shutdownSeconds = env.STOWAGE_SHUTDOWN_SECONDS;
    this.jobPollSeconds = env.STOWAGE_JOB_POLL_SECONDS;
    this.jobKeepSeconds = env.STOWAGE_JOB_KEEP_SECONDS;
    this.workers = {
      questions: env.STOWAGE_WORKERS,
      uploads: env.STOWAGE_UPLOAD_WORKERS,
      heapBytes: env.STOWAGE_WORKER_HEAP_BYTES,
      cacheBytes: env.STOWAGE_WORKER_CACHE_BYTES,
      maxQueue: env.STOWAGE_MAX_QUEUE,
    };
    this.limits = {
      questionSeconds: env.STOWAGE_QUESTION_TIMEOUT_SECONDS,
      jobSeconds: env.STOWAGE_JOB_TIMEOUT_SECONDS,
      jobs: env.STOWAGE_MAX_JOBS,
      uploadIdleSeconds: env.STOWAGE_UPLOAD_IDLE_SECONDS,
      uploadSeconds: env.STOWAGE_UPLOAD_TIMEOUT_SECONDS,
      requestsPerMinute: env.STOWAGE_REQUESTS_PER_MINUTE,
      storedBytes: env.STOWAGE_MAX_STORED_BYTES,
      // A manifest grows when it is escaped as a JSON string.
      bodyBytes: Math.ceil(env.STOWAGE_MAX_OBJECT_BYTES * 1.25),
      replicas: env.STOWAGE_MAX_REPLICAS,
      graphqlDepth: env.STOWAGE_MAX_GRAPHQL_DEPTH,
      graphqlCost: env.STOWAGE_MAX_GRAPHQL_COST,
    };
    this.ingestLimits = {
      maxDumpBytes: env.STOWAGE_MAX_DUMP_BYTES,
      maxObjectBytes: env.STOWAGE_MAX_OBJECT_BYTES,
      maxNodes: env.STOWAGE_MAX_NODES,
      maxPods: env.STOWAGE_MAX_PODS,
      maxDepth: env.STOWAGE_MAX_DEPTH,
      maxAliasNodes: env.STOWAGE_MAX_ALIAS_NODES,
    };
  }

  /** Whether callers need no token: only on loopback, and only with neither a token nor single sign-on set. */
  get isOpen(): boolean {
    return isLoopback(this.host) && this.adminToken === undefined && this.oidc === undefined;
  }
}
