import { type ChildProcessWithoutNullStreams, spawn } from 'node:child_process';
import { once } from 'node:events';
import { type AddressInfo, createServer } from 'node:net';
import { fileURLToPath } from 'node:url';

export const BUILT_PROGRAM = fileURLToPath(new URL('../../dist/guess-bot.js', import.meta.url));

/** For `node --import`. */
export const MOVABLE_CLOCK = new URL('movable-clock.mjs', import.meta.url).href;

export interface Running {
  child: ChildProcessWithoutNullStreams;
  /** Standard output and error so far. */
  output(): string;
  /** Rejects if the process ends without having printed it. */
  printed(text: string): Promise<void>;
  exited: Promise<number | null>;
  stop(signal?: NodeJS.Signals): Promise<number | null>;
}

/** Runs Node with only the environment given, so that a developer's own token or database is never met. */
export function runNode(args: string[], cwd: string, env: Record<string, string | undefined> = {}): Running {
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

export async function freePort(): Promise<number> {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address() as AddressInfo;
  await once(server.close(), 'close');
  return port;
}
