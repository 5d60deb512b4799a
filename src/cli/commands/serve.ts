import type { Command } from 'commander';
import { StartupError } from '../../server/platform/errors/startup-error.js';
import { CliError, type Session } from '../session.js';

interface Flags {
  readonly host?: string;
  readonly port?: string;
  readonly dataDir?: string;
}

export function addServeCommand(program: Command, session: Session): void {
  program
    .command('serve')
    .description('Run the server, with its APIs and web console')
    .option('--host <address>', 'where to listen (default: $HOST, or 127.0.0.1)')
    .option('--port <port>', 'the port (default: $PORT, or 3000)')
    .option('--data-dir <folder>', "the embedded database's folder (default: $STOWAGE_DATA_DIR, or .stowage)")
    .action(async ({ host, port, dataDir }: Flags) => {
      const { env } = session.terminal;
      const { serve } = await import('../../server/serve.js');
      try {
        await serve({
          ...env,
          HOST: host ?? env.HOST,
          PORT: port ?? env.PORT,
          STOWAGE_DATA_DIR: dataDir ?? env.STOWAGE_DATA_DIR,
        });
      } catch (error) {
        throw error instanceof StartupError ? new CliError(error.message) : error;
      }
    });
}
