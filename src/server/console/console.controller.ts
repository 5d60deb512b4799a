import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { extname, join } from 'node:path';
import { Controller, Get, Param, Res } from '@nestjs/common';
import { ApiExcludeController } from '@nestjs/swagger';
import type { Response } from 'express';
import { Public } from '../auth/access.js';
import { ApiError } from '../platform/errors/api-error.js';
import { packageFile } from '../../runtime/package.js';

const FOLDER = packageFile('dist/web');

/** The page shows names from dumps and holds a token: it loads only its own files, and never parses text as HTML. */
const CONTENT_SECURITY_POLICY = [
  "default-src 'none'",
  "script-src 'self'",
  "style-src 'self'",
  "img-src 'self'",
  "font-src 'self'",
  "connect-src 'self'",
  "base-uri 'none'",
  "form-action 'none'",
  "frame-ancestors 'none'",
  "require-trusted-types-for 'script'",
].join('; ');

/** Serves the web console's files, which hold no data. The page routes by its URL's fragment. */
@ApiExcludeController()
@Public()
@Controller()
export class ConsoleController {
  private readonly files = new Map(
    (existsSync(FOLDER) ? readdirSync(FOLDER) : []).map((name) => [name, readFileSync(join(FOLDER, name))]),
  );

  @Get()
  page(@Res() response: Response): void {
    const page = this.files.get('index.html');
    if (!page) throw ApiError.of(404, 'NOT_FOUND', 'The web console is not built. Run `npm run build`, and restart.');
    response.set({ 'Content-Security-Policy': CONTENT_SECURITY_POLICY, 'Cache-Control': 'no-cache' });
    response.type('html').send(page);
  }

  @Get('assets/:name')
  asset(@Param('name') name: string, @Res() response: Response): void {
    const asset = name === 'index.html' ? undefined : this.files.get(name);
    if (!asset) throw ApiError.of(404, 'NOT_FOUND', 'The web console has no such file. Reload the page.');
    // A file's name holds a hash of its content.
    response.set('Cache-Control', 'public, max-age=31536000, immutable').type(extname(name)).send(asset);
  }
}
