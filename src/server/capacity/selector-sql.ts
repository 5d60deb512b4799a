import type { LabelSelector, Requirement } from '../../engine/kubernetes/index.js';
import { requirementsOf } from '../../engine/kubernetes/selectors.js';
import { Prisma } from '../generated/prisma/client.js';

function conditionOf({ key, operator, values = [] }: Requirement): Prisma.Sql {
  const value = Prisma.sql`(labels ->> ${key}::text)`;
  // As in Kubernetes, only a value that is a 64-bit integer is greater or less than anything.
  const integer = Prisma.sql`(CASE WHEN ${value} ~ '^[+-]?[0-9]{1,63}$' THEN ${value}::numeric END)`;
  switch (operator) {
    case 'In':
      return Prisma.sql`${value} = ANY(${values}::text[])`;
    case 'NotIn':
      return Prisma.sql`(${value} = ANY(${values}::text[])) IS NOT TRUE`;
    case 'Exists':
      return Prisma.sql`${value} IS NOT NULL`;
    case 'DoesNotExist':
      return Prisma.sql`${value} IS NULL`;
    case 'Gt':
      return Prisma.sql`${integer} BETWEEN ${values[0]}::numeric + 1 AND 9223372036854775807`;
    case 'Lt':
      return Prisma.sql`${integer} BETWEEN -9223372036854775808 AND ${values[0]}::numeric - 1`;
  }
}

/** A selector as a condition on a jsonb column called `labels`. */
export function selectorSql(selector: LabelSelector): Prisma.Sql {
  return Prisma.join([Prisma.sql`true`, ...requirementsOf(selector).map(conditionOf)], ' AND ');
}
