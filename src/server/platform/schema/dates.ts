import { z } from 'zod';

/** An instant in a request. PostgreSQL has no year 0, and no cluster is older than 1970. */
export const isoDate = z.iso
  .datetime({ offset: true, error: 'Expected a date such as 2026-01-31T12:00:00Z', abort: true })
  .refine(
    (text) => Date.parse(text) >= 0 && new Date(text).getUTCFullYear() <= 9999,
    'Expected a year from 1970 to 9999',
  );
