import { type ChildProcessWithoutNullStreams, spawn } from 'node:child_process';
import { generateKeyPairSync, randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import type { Labels, ResourceList, Taint } from '../../../src/engine/kubernetes/index.js';
import { ApiClient } from './api-client.js';
import { Kubelets } from './kubelets.js';
import { freePorts, installedVersion, Program, programPath } from './programs.js';
import { until } from './wait.js';

const CONTROLLERS = [
  ...['deployment', 'replicaset', 'statefulset', 'daemonset', 'job', 'garbage-collector'],
  ...['disruption', 'resourcequota', 'node-lifecycle', 'ephemeral-volume'],
  ...['persistentvolume-binder', 'persistentvolumeclaim-protection', 'persistentvolume-protection'],
].map((name) => `${name}-controller`);

export interface NodeDescription {
  readonly name: string;
  readonly allocatable: ResourceList;
  readonly labels?: Labels;
  readonly taints?: readonly Taint[];
  readonly unschedulable?: boolean;
  readonly images?: readonly { names: string[]; sizeBytes: number }[];
}

export interface SchedulerOptions {
  /** Fields of the KubeSchedulerConfiguration. */
  readonly config?: object;
  readonly flags?: readonly string[];
  readonly kubeconfig?: string;
}

/** Real etcd and kube-apiserver on loopback, with the scheduler, controllers and kubelet stand-in on request. */
export class ControlPlane {
  readonly folder = mkdtempSync(join(tmpdir(), 'stowage-kubernetes-'));
  readonly api: ApiClient;
  readonly server: string;
  /** The path of an administrator's kubeconfig. */
  readonly kubeconfig: string;
  private readonly token = randomUUID();
  private readonly programs: Program[] = [];
  private readonly removeFolder = (): void => rmSync(this.folder, { recursive: true, force: true, maxRetries: 3 });

  private constructor(
    readonly version: string,
    private readonly port: number,
    readonly etcdUrl: string,
    private readonly gates: Readonly<Record<string, boolean>>,
  ) {
    this.server = `https://127.0.0.1:${port}`;
    this.api = new ApiClient(port, this.token);
    this.kubeconfig = this.writeKubeconfig(this.token);
    process.once('exit', this.removeFolder);
  }

  /** `flags` are added to the API server's, and `gates` are set on every server. */
  static async start(
    flags: readonly string[] = [],
    gates: Readonly<Record<string, boolean>> = {},
  ): Promise<ControlPlane> {
    const version = installedVersion();
    if (!version) throw new Error('Found no kube-scheduler in K8S_BIN or on PATH; see docs/conformance.md');
    const [port = 0, etcdPort, peerPort] = await freePorts(3);
    const plane = new ControlPlane(version, port, `http://127.0.0.1:${etcdPort}`, gates);
    try {
      await plane.startApiServer(plane.etcdUrl, `http://127.0.0.1:${peerPort}`, flags);
      return plane;
    } catch (error) {
      await plane.stop();
      throw error;
    }
  }

  startScheduler({ config, flags = [], kubeconfig = this.kubeconfig }: SchedulerOptions = {}): Program {
    const file = this.write('scheduler.json', {
      apiVersion: 'kubescheduler.config.k8s.io/v1',
      kind: 'KubeSchedulerConfiguration',
      clientConnection: { kubeconfig, qps: 5000, burst: 5000, contentType: this.contentTypeFor(kubeconfig) },
      leaderElection: { leaderElect: false },
      ...config,
    });
    return this.run('kube-scheduler', [`--config=${file}`, '--bind-address=127.0.0.1', '--secure-port=0', ...flags]);
  }

  /** `further` are run beside the usual ones. */
  startControllers(further: readonly string[] = []): Program {
    return this.run('kube-controller-manager', [
      ...[`--kubeconfig=${this.kubeconfig}`, '--leader-elect=false', '--secure-port=0'],
      ...['--kube-api-qps=500', '--kube-api-burst=500', '--pvclaimbinder-sync-period=5s'],
      `--controllers=${[...CONTROLLERS, ...further].join()}`,
      // No node sends heartbeats, so none may be marked unreachable for that.
      ...['--node-monitor-grace-period=24h', '--node-startup-grace-period=24h'],
    ]);
  }

  startKubelets(): Kubelets {
    return new Kubelets(this.api);
  }

  async addNode({ name, allocatable, labels, taints, unschedulable, images }: NodeDescription): Promise<void> {
    await this.api.create({
      apiVersion: 'v1',
      kind: 'Node',
      metadata: { name, labels: { 'kubernetes.io/hostname': name, 'kubernetes.io/os': 'linux', ...labels } },
      spec: { taints, unschedulable },
      status: {
        allocatable,
        capacity: allocatable,
        images,
        nodeInfo: { kubeletVersion: this.version },
        conditions: [{ type: 'Ready', status: 'True', reason: 'KubeletReady' }],
      },
    });
  }

  /** Starts kubectl as the administrator; a later `--kubeconfig` among `args` overrides that. */
  spawnKubectl(args: readonly string[]): ChildProcessWithoutNullStreams {
    const defaults = [`--kubeconfig=${this.kubeconfig}`, `--cache-dir=${join(this.folder, 'cache')}`];
    return spawn(programPath('kubectl'), [...defaults, ...args]);
  }

  async kubectl(args: readonly string[], input = ''): Promise<{ code: number | null; stdout: string; stderr: string }> {
    const child = this.spawnKubectl(args);
    child.stdin.end(input || undefined);
    const [stdout, stderr] = await Promise.all([text(child.stdout), text(child.stderr), once(child, 'close')]);
    return { code: child.exitCode, stdout, stderr };
  }

  /** Writes a kubeconfig with the context `lab`, and returns its path. */
  writeKubeconfig(token: string, server = this.server): string {
    return this.write('kubeconfig', {
      apiVersion: 'v1',
      kind: 'Config',
      'current-context': 'lab',
      clusters: [{ name: 'lab', cluster: { server, 'insecure-skip-tls-verify': true } }],
      users: [{ name: 'lab', user: { token } }],
      contexts: [{ name: 'lab', context: { cluster: 'lab', user: 'lab' } }],
    });
  }

  async stop(): Promise<void> {
    this.api.close();
    await Promise.all(this.programs.map((program) => program.stop()));
    process.off('exit', this.removeFolder);
    this.removeFolder();
  }

  private async startApiServer(etcdUrl: string, peerUrl: string, flags: readonly string[]): Promise<void> {
    const { privateKey } = generateKeyPairSync('ec', { namedCurve: 'P-256' });
    const key = this.write('service-account.key', privateKey.export({ type: 'sec1', format: 'pem' }).toString());
    this.run('etcd', [
      ...[`--data-dir=${join(this.folder, 'etcd')}`, '--unsafe-no-fsync', '--quota-backend-bytes=8000000000'],
      ...[`--listen-client-urls=${etcdUrl}`, `--advertise-client-urls=${etcdUrl}`, `--listen-peer-urls=${peerUrl}`],
      ...[`--initial-advertise-peer-urls=${peerUrl}`, `--initial-cluster=default=${peerUrl}`],
    ]);
    const server = this.run('kube-apiserver', [
      ...[`--etcd-servers=${etcdUrl}`, `--cert-dir=${join(this.folder, 'certs')}`, `--secure-port=${this.port}`],
      ...['--bind-address=127.0.0.1', '--advertise-address=127.0.0.1', '--endpoint-reconciler-type=none'],
      `--token-auth-file=${this.write('tokens', `${this.token},lab,lab,system:masters\n`)}`,
      ...[`--service-account-key-file=${key}`, `--service-account-signing-key-file=${key}`],
      ...['--service-account-issuer=https://127.0.0.1', '--service-cluster-ip-range=10.96.0.0/16'],
      ...['--allow-privileged', '--authorization-mode=RBAC'],
      // These wait for a token controller and for kubelets, and neither runs here.
      '--disable-admission-plugins=ServiceAccount,TaintNodesByCondition',
      ...flags,
    ]);
    const answers = (path: string): Promise<unknown> => this.api.request('GET', path).catch(() => false);
    const isReady = async (): Promise<unknown> => {
      if (!server.isRunning) throw new Error(`kube-apiserver ended:\n${readFileSync(server.logFile, 'utf8')}`);
      return (await answers('/readyz')) && answers('/api/v1/namespaces/default');
    };
    await until('the API server', isReady, 300);
  }

  /** Protobuf is the scheduler's default, but whatever stands between it and the API server wants to read along. */
  private contentTypeFor(kubeconfig: string): string {
    return kubeconfig === this.kubeconfig ? 'application/vnd.kubernetes.protobuf' : 'application/json';
  }

  private write(name: string, content: string | object): string {
    const file = join(this.folder, `${randomUUID().slice(0, 8)}-${name}`);
    writeFileSync(file, typeof content === 'string' ? content : JSON.stringify(content));
    return file;
  }

  private run(name: string, args: readonly string[]): Program {
    const gates =
      name === 'etcd' ? [] : Object.entries(this.gates).map(([gate, on]) => `--feature-gates=${gate}=${on}`);
    const program = new Program(name, [...args, ...gates], join(this.folder, `${name}-${this.programs.length}.log`));
    this.programs.push(program);
    return program;
  }
}
