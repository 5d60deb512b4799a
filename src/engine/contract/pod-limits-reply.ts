import { z } from 'zod';

const limit = z.int().min(0).nullish();

const body = z.object({
  PodLimitsInstanceSet: z.array(
    z.object({
      InstanceType: z.string(),
      PodLimits: z.object({ TKERouteENINonStaticIP: limit, TKERouteENIStaticIP: limit, TKEDirectENI: limit }),
    }),
  ),
});
export type PodLimitsEntry = z.output<typeof body>['PodLimitsInstanceSet'][number];

/** Tencent Cloud's API wraps a reply in `Response`, and its command line does not. */
function read(reply: Record<string, unknown>): z.ZodSafeParseResult<z.output<typeof body>> {
  return body.safeParse(reply['Response'] ?? reply);
}

/** A reply of DescribeVpcCniPodLimits, kept as it came, so that fields that Tencent Cloud adds do no harm. */
export const podLimitsReply = z.record(z.string(), z.unknown()).superRefine((reply, context) => {
  for (const { path, message } of read(reply).error?.issues ?? []) {
    context.addIssue({ code: 'custom', path: 'Response' in reply ? ['Response', ...path] : path, message });
  }
});

export function podLimitsEntries(reply: Record<string, unknown> | undefined): PodLimitsEntry[] {
  return reply === undefined ? [] : (read(reply).data?.PodLimitsInstanceSet ?? []);
}
