import { mkdtemp, readdir, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import open from 'open';
import type { Registry } from '../discord/interactions/command.ts';
import type { Services } from '../engine/services.ts';
import { codeOf, OperatorError } from '../errors.ts';
import { openSandbox } from '../sandbox/sandbox.ts';
import { renderMessage, watch } from '../sandbox/screen.ts';
import { createSession, SANDBOX_WELCOME } from '../sandbox/session.ts';
import { servePage } from '../sandbox/web/server.ts';
import { isInteractive, onStopRequest, openConsole } from './console.ts';

type Outside = Pick<Services, 'now' | 'dice'>;

const scratchFolder = (): Promise<string> => mkdtemp(join(tmpdir(), 'guess-bot-sandbox-'));

export async function runSandbox(registry: Registry, outside: Outside): Promise<void> {
  const folder = await scratchFolder();
  const dataFolder = join(folder, 'data');
  const { ask, print, close } = openConsole();
  const sandbox = await openSandbox({ ...outside, registry, dataFolder, isWelcomed: isInteractive() });
  const { state } = sandbox.discord;
  const session = createSession(sandbox, print);
  for (const message of state.messages.values()) print(renderMessage(message, state, folder));
  watch(state, folder, print);
  print(SANDBOX_WELCOME);
  for (;;) {
    const line = (await ask(session.prompt()))?.trim();
    if (line === undefined || (/^(quit|exit)$/i.test(line) && !session.openForm())) break;
    await session.take(line);
  }
  close();
  await sandbox.close();
  // Pictures and exports stay, since their paths were printed.
  await rm((await readdir(folder)).length > 1 ? dataFolder : folder, { recursive: true });
}

/** The same each time, so that a page which is still open finds the sandbox again. If it is taken, any other will do. */
const USUAL_PORT = 4820;

export async function runWebSandbox(registry: Registry, outside: Outside, port?: number): Promise<void> {
  const stopped = new Promise<void>(onStopRequest);
  const dataFolder = await scratchFolder();
  const sandbox = await openSandbox({ ...outside, registry, dataFolder, isWelcomed: true });
  const serveOn = (chosen: number) =>
    servePage(sandbox, fileURLToPath(new URL('page', import.meta.url)), chosen);
  try {
    const address = await serveOn(port ?? USUAL_PORT).catch((error: unknown) => {
      if (port === undefined) return serveOn(0);
      const cause = codeOf(error) === 'EADDRINUSE' ? 'is in use' : `cannot be used (${codeOf(error)})`;
      throw new OperatorError(`Port ${port} ${cause}: choose another with --port, or leave that out.`);
    });
    console.log(
      `The sandbox is at ${address}\nIt is the real bot on a stand-in for Discord, and keeps nothing. Ctrl-C stops it.`,
    );
    const { DISPLAY, WAYLAND_DISPLAY, WSL_DISTRO_NAME } = process.env;
    // Without a desktop, Linux would open a browser in this terminal.
    if (process.platform !== 'linux' || DISPLAY || WAYLAND_DISPLAY || WSL_DISTRO_NAME)
      open(address).catch(() => {});
    await stopped;
  } finally {
    await sandbox.close();
    await rm(dataFolder, { recursive: true });
  }
}
