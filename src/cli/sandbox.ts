import { mkdtemp, readdir, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Registry } from '../discord/interactions/command.ts';
import type { Services } from '../engine/services.ts';
import { watch } from '../sandbox/screen.ts';
import { openSandbox, SANDBOX_WELCOME } from '../sandbox/session.ts';
import { openConsole } from './console.ts';

export async function runSandbox(registry: Registry, outside: Pick<Services, 'now' | 'dice'>): Promise<void> {
  const folder = await mkdtemp(join(tmpdir(), 'guess-bot-sandbox-'));
  const dataFolder = join(folder, 'data');
  const { ask, print, close } = openConsole();
  const {
    session,
    state,
    close: closeSandbox,
  } = await openSandbox({ ...outside, registry, dataFolder, print });
  watch(state, folder, print);
  print(SANDBOX_WELCOME);
  for (;;) {
    const line = (await ask(session.prompt()))?.trim();
    if (line === undefined || (/^(quit|exit)$/i.test(line) && !session.openForm())) break;
    await session.take(line);
  }
  close();
  await closeSandbox();
  // Pictures and exports stay, since their paths were printed.
  await rm((await readdir(folder)).length > 1 ? dataFolder : folder, { recursive: true });
}
