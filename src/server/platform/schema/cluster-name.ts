import { z } from 'zod';

export const clusterName = z
  .string()
  .regex(
    /^[A-Za-z0-9][A-Za-z0-9._-]{0,252}$/,
    'Expected 1 to 253 of A-Z a-z 0-9 . _ -, starting with a letter or digit',
  )
  .describe("The cluster's name.");
