import { type ChildProcessWithoutNullStreams, spawn } from 'node:child_process';
import { once } from 'node:events';
import { type AddressInfo, createServer } from 'node:net';
import { fileURLToPath } from 'node:url';
import type { Harness } from '../../src/sandbox/harness.ts';

export const BUILT_PROGRAM = fileURLToPath(new URL('../../dist/guess-bot.js', import.meta.url));

/** For `node --import`. */
const MOVABLE_CLOCK = new URL('movable-clock.mjs', import.meta.url).href;

type Environment = Record<string, string | undefined>;

interface Running {
  child: ChildProcessWithoutNullStreams;
  /** Standard output and error so far. */
  output(): string;
  /** Rejects if the process ends without having printed it. */
  printed(text: string): Promise<void>;
  exited: Promise<number | null>;
  stop(signal?: NodeJS.Signals): Promise<number | null>;
}

/** Runs Node with only the environment given, so that a developer's own token or database is never met. */
export function runNode(args: string[], cwd: string, env: Environment = {}): Running {
  const child = spawn(process.execPath, args, { cwd, env: { PATH: process.env.PATH, HOME: cwd, ...env } });
  let output = '';
  for (const stream of [child.stdout, child.stderr]) {
    stream.setEncoding('utf8').on('data', (text: string) => {
      output += text;
      child.emit('output');
    });
  }
  const killOrphan = (): void => {
    child.kill('SIGKILL');
  };
  process.once('exit', killOrphan);
  const exited = once(child, 'close').then(([code]) => {
    process.off('exit', killOrphan);
    return code as number | null;
  });
  return {
    child,
    exited,
    output: () => output,
    async printed(text) {
      while (!output.includes(text)) {
        const hasEnded = await Promise.race([
          once(child, 'output').then(() => false),
          exited.then(() => true),
        ]);
        if (hasEnded && !output.includes(text))
          throw new Error(`It ended without printing "${text}":\n${output}`);
      }
    },
    stop(signal = 'SIGTERM') {
      child.kill(signal);
      return exited;
    },
  };
}

interface ProgramOptions {
  folder: string;
  env?: Environment;
  /** For Node. */
  flags?: string[];
  program?: string;
  /** Whether it follows the harness's clock, which must then be one that runs. Otherwise nothing is loaded before it. */
  movesClock?: boolean;
}

/** The built program on a harness's Discord. Each start is a new process, and the latest is the one that is steered. */
export function builtBot({ discord, clock }: Harness, options: ProgramOptions) {
  const { folder, flags = [], program = BUILT_PROGRAM, movesClock } = options;
  const env = { DISCORD_TOKEN: discord.state.token, DISCORD_API_URL: discord.apiUrl, ...options.env };
  const args = [...flags, ...(movesClock ? ['--import', MOVABLE_CLOCK] : []), program];
  let latest: Running | null = null;

  function launch(more: Environment = {}): Running {
    latest = runNode(args, folder, { ...env, CLOCK_SHIFT: `${clock.skipped}`, ...more });
    return latest;
  }

  return {
    env,
    launch,
    async start(): Promise<Running> {
      const running = launch();
      await running.printed('is ready');
      return running;
    },
    async stop(signal?: NodeJS.Signals): Promise<void> {
      await latest?.stop(signal);
      latest = null;
    },
    /** Tells the process that the harness's clock has been moved. */
    async syncClock(): Promise<void> {
      latest?.child.stdin.write(`${clock.skipped}\n`);
      await latest?.printed(`clock at ${clock.skipped}.`);
    },
  };
}

export async function freePort(): Promise<number> {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address() as AddressInfo;
  await once(server.close(), 'close');
  return port;
}
