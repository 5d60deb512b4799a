import { Cron } from 'croner';
import { parseGoDuration } from '../../base/go-duration.js';
import type { NodeBudget } from '../../kubernetes/custom/karpenter.js';

export type DisruptionReason = 'Empty' | 'Drifted' | 'Underutilized';

const REASONS: readonly string[] = ['Empty', 'Drifted', 'Underutilized'] satisfies DisruptionReason[];
/** A budget that is still active after so many windows, each starting within the last, is taken never to end. */
const MOST_WINDOWS = 500;

function parseSchedule(text: string): Cron | null {
  if (!text.startsWith('@') && text.trim().split(/\s+/).length !== 5) return null;
  try {
    return new Cron(text === '@midnight' ? '@daily' : text, { utcOffset: 0 });
  } catch {
    return null;
  }
}

/** One of a NodePool's disruption budgets. Times are milliseconds since the epoch. Mirrors pkg/apis/v1/nodepool.go. */
export class Budget {
  /** What is wrong with it. Karpenter then allows no disruption at all. */
  readonly fault: string | null = null;
  private readonly schedule: Cron | null;
  private readonly duration: number;

  constructor(readonly spec: NodeBudget) {
    const { nodes = '10%', schedule, duration, reasons = [] } = spec;
    this.schedule = schedule === undefined ? null : parseSchedule(schedule);
    this.duration = parseGoDuration(duration ?? '') ?? 0;
    const strange = reasons.find((reason) => !REASONS.includes(reason));
    if (!/^\d+%?$/.test(nodes)) this.fault = `"${nodes}" is neither a number of nodes nor a percentage`;
    else if (strange !== undefined) this.fault = `"${strange}" is not a reason`;
    else if (schedule !== undefined && this.schedule === null) this.fault = `"${schedule}" is not a cron schedule`;
    else if ((schedule ?? duration) !== undefined && (this.schedule === null || this.duration === 0)) {
      this.fault = 'a schedule and a duration such as 8h go together';
    }
  }

  /** How many of a pool's `total` nodes may be disrupted at one time. */
  allowed(reason: DisruptionReason, total: number, time: number): number {
    if (this.fault !== null) return 0;
    const { nodes = '10%', reasons } = this.spec;
    if (reasons?.includes(reason) === false || (this.schedule && this.windowEnd(time) === null)) return Infinity;
    return nodes.endsWith('%') ? Math.ceil((Number.parseInt(nodes, 10) * total) / 100) : Number(nodes);
  }

  /** When a budget that is active stops being so; Infinity if it never does. */
  endAfter(time: number): number {
    if (this.schedule === null || this.fault !== null) return Infinity;
    let end = time;
    for (let windows = 0; windows < MOST_WINDOWS; windows++) {
      const next = this.windowEnd(end);
      if (next === null) return end;
      end = next;
    }
    return Infinity;
  }

  /** The end of the oldest window that is open; null if none is. */
  private windowEnd(time: number): number | null {
    const start = this.schedule?.nextRun(new Date(time - this.duration))?.getTime() ?? Infinity;
    return start <= time ? start + this.duration : null;
  }
}
