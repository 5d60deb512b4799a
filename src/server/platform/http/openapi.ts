import type { INestApplication } from '@nestjs/common';
import { DocumentBuilder, type OpenAPIObject, SwaggerModule } from '@nestjs/swagger';
import { z } from 'zod';
import { problem } from './problem.js';
import { RELEASE } from '../../../runtime/package.js';
import { isRecord } from '../schema/inspect.js';
import { type OpenApiSchema, openApiSchema } from '../schema/json-schema.js';
import { allowingNull } from '../schema/nullable.js';

/** Swagger makes parameters of a query schema's fields, but does not look behind a reference for them. */
function withFields({ schema, components }: OpenApiSchema): OpenApiSchema {
  const target = typeof schema.$ref === 'string' ? components[schema.$ref.replace(/.*\//, '')] : undefined;
  return { schema: isRecord(target) ? { ...target, ...schema } : schema, components };
}

function withoutFields(value: unknown): unknown {
  if (!isRecord(value) || typeof value.$ref !== 'string') return value;
  // OpenAPI 3.0 ignores whatever stands beside a reference.
  return value.nullable === true ? { nullable: true, allOf: [{ $ref: value.$ref }] } : { $ref: value.$ref };
}

export function openApiDocument(app: INestApplication): OpenAPIObject {
  const errors = openApiSchema(problem, 'output');
  const base = new DocumentBuilder()
    .setTitle('Stowage')
    .setDescription('Placement planning for Kubernetes. The same questions can be asked over GraphQL, at /graphql.')
    .setVersion(RELEASE)
    .setLicense('Apache-2.0', 'https://www.apache.org/licenses/LICENSE-2.0')
    .addServer('/')
    .addTag('Questions', 'What would happen on a snapshot. A question writes nothing unless it is told to `save`.')
    .addTag('Snapshots', "A cluster's objects at one time, without their secrets.")
    .addBearerAuth({ type: 'http', scheme: 'bearer', bearerFormat: 'opaque' })
    .addSecurityRequirements('bearer')
    .addGlobalResponse({
      status: 'default',
      description: 'An error.',
      content: { 'application/problem+json': { schema: errors.schema } },
    })
    .build();
  Object.assign((base.components ??= {}), { schemas: errors.components });
  const document = SwaggerModule.createDocument(app, base, {
    operationIdFactory: (_controller, method) => method,
    standardSchemaConverter: (schema, { schemaType }) =>
      schema instanceof z.ZodType ? withFields(openApiSchema(schema, schemaType)) : undefined,
  });
  const text = JSON.stringify(document, (_key, value: unknown) => allowingNull(withoutFields(value)));
  return JSON.parse(text) as OpenAPIObject;
}

/** Serves /openapi.json, and at /docs a page that needs no network. */
export function serveOpenApi(app: INestApplication): void {
  let document: OpenAPIObject | undefined;
  SwaggerModule.setup('docs', app, () => (document ??= openApiDocument(app)), {
    jsonDocumentUrl: 'openapi.json',
    raw: ['json'],
    customSiteTitle: 'Stowage REST API',
    customCss: '.swagger-ui .topbar { display: none }',
    swaggerOptions: { validatorUrl: null },
  });
}
