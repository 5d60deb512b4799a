import type { Command } from 'commander';
import { addOutputFlag, addServerFlags, type OutputFlags, type ServerFlags } from '../flags.js';
import type { Cell, Report } from '../output/report.js';
import { moment } from '../output/words.js';
import type { Session } from '../session.js';
import { answerOf, type Job, jobPath, percent } from '../sources/remote-job.js';
import { Server } from '../sources/server.js';

export function addJobsCommands(program: Command, session: Session): void {
  const jobs = program.command('jobs').description('List, wait for or cancel the questions that run as jobs');

  const list = jobs.command('list', { isDefault: true }).description('List jobs, newest first');
  addServerFlags(addOutputFlag(list)).action(async (flags: ServerFlags & OutputFlags) => {
    const all = await new Server(flags, session).list<Job>('jobs');
    session.print(flags.output, all, () => jobsReport(all));
  });

  const result = jobs.command('result').description("Wait for a job, and print its answer's JSON");
  addServerFlags(result.argument('<id>', "the job's id")).action(async (id: string, flags: ServerFlags) => {
    const server = new Server(flags, session);
    session.print('json', await answerOf(await server.request<Job>('GET', jobPath(id)), server, session), () => []);
  });

  const cancel = jobs.command('cancel').description('Cancel a job').argument('<id>', "the job's id");
  addServerFlags(cancel).action(async (id: string, flags: ServerFlags) => {
    const { state } = await new Server(flags, session).request<Job>('POST', `${jobPath(id)}/cancel`);
    session.note(state === 'CANCELLED' ? `Cancelled the job ${id}.` : `The job had already ${state.toLowerCase()}.`);
  });
}

function jobsReport(jobs: readonly Job[]): Report {
  if (jobs.length === 0) return [{ type: 'text', text: 'There are no jobs.' }];
  const rows = jobs.map((job) => [job.id, job.cluster, job.question, moment(job.createdAt), stateOf(job)]);
  return [{ type: 'table', columns: ['Id', 'Cluster', 'Question', 'Asked', 'State'], rows }];
}

function stateOf(job: Job): Cell {
  if (job.error) return { text: `failed: ${job.error.code}`, tone: 'bad' };
  if (job.state === 'RUNNING') return `running, ${percent(job)}`;
  return { text: job.state.toLowerCase(), tone: job.state === 'SUCCEEDED' ? 'good' : 'faint' };
}
