import { z } from 'zod';
import { clusterName } from '../platform/schema/cluster-name.js';
import { connectionOf, pageOf } from '../platform/paging.js';
import { isoDate } from '../platform/schema/dates.js';
import { ROLES } from '../platform/schema/grant.js';

const role = z.enum(ROLES).meta({
  id: 'Role',
  description: 'READ asks questions. UPLOAD also stores snapshots and plans. ADMIN also changes and deletes.',
});

const accessFields = {
  name: z.string().describe('What the token is for.'),
  role: role.describe('What it may do.'),
  clusters: z.array(z.string()).nullable().describe('The clusters that it is held to; null for all.'),
};

const grant = z
  .object({ role: accessFields.role, clusters: accessFields.clusters })
  .meta({ id: 'Grant', description: 'A role, and the clusters on which it holds.' });

export const viewer = z
  .object({
    name: z.string().describe("The token's or the user's name."),
    role: role.describe('What it may do on every cluster that it sees.'),
    clusters: accessFields.clusters,
    grants: z.array(grant).describe('All that it may do. A token has one grant, and a user one for each mapped group.'),
  })
  .meta({ id: 'Viewer', description: 'The caller, and what it may do.' });
export type Viewer = z.output<typeof viewer>;

const tokenFields = {
  id: z.string().describe("The token's id."),
  ...accessFields,
  createdAt: z.string().describe('When it was made, as an ISO date.'),
  expiresAt: z.string().nullable().describe('When it expires, as an ISO date; null for never.'),
  revokedAt: z.string().nullable().describe('When it was revoked, as an ISO date.'),
};

export const token = z.object(tokenFields).meta({ id: 'Token', description: 'A bearer token, without its secret.' });
export type Token = z.output<typeof token>;

export const createdToken = z
  .object({ ...tokenFields, secret: z.string().describe('The bearer token. It is never shown again.') })
  .meta({ id: 'CreatedToken', description: 'A new token, with its secret.' });
export type CreatedToken = z.output<typeof createdToken>;

export const tokenRequest = z
  .strictObject({
    name: z
      .string()
      .regex(/^[^\p{Cc}]{1,100}$/u, 'Expected 1 to 100 printable characters')
      .describe('What the token is for. It appears in the log.'),
    role: role.describe('What it may do.'),
    clusters: z.array(clusterName).min(1).max(1000).optional().describe('Holds it to these clusters; all by default.'),
    expiresAt: isoDate.optional().describe('When it expires; never by default.'),
  })
  .meta({ id: 'TokenRequest', description: 'A token to make.' });
export type TokenRequest = z.output<typeof tokenRequest>;

export const tokenArgs = z.strictObject({ id: tokenFields.id });
export const tokenPage = pageOf(token);
export const tokenConnection = connectionOf(token);
