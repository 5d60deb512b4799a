import { applyDecorators, HttpCode } from '@nestjs/common';
import { ApiBody, ApiOperation, ApiQuery, ApiResponse } from '@nestjs/swagger';
import { z } from 'zod';
import { fieldsOf, type Schema, unwrap } from '../schema/inspect.js';

/** Sets a route's status and documents its answer. With no schema, it answers 204. */
export function Answers(schema: z.ZodType | null, summary: string, status = schema ? 200 : 204): MethodDecorator {
  const description = schema ? unwrap(schema, 'output').description : 'Done.';
  return applyDecorators(
    HttpCode(status),
    ApiOperation({ summary }),
    ApiResponse({ status, description, ...(schema && { standardSchema: schema }) }),
  );
}

// For a route that validates its own input. Swagger reads `standardSchema` here too, though its types do not say so.

export function DocumentsBody(schema: z.ZodObject): MethodDecorator {
  return ApiBody({ standardSchema: schema } as object);
}

function holdsObjects(schema: Schema): boolean {
  const { core } = unwrap(schema, 'input');
  if (core instanceof z.ZodArray) return holdsObjects(core.element);
  return core instanceof z.ZodObject || core instanceof z.ZodRecord;
}

export function DocumentsQuery(schema: z.ZodObject): MethodDecorator {
  return applyDecorators(
    ...Object.entries(fieldsOf(schema)).map(([name, field]) => {
      const { isNullable, description = '' } = unwrap(field, 'input');
      const type = holdsObjects(field)
        ? { description: `${description} As JSON.`, type: 'string' }
        : { description, standardSchema: field };
      return ApiQuery({ name, required: !isNullable, ...type });
    }),
  );
}
