import { mkdtemp, readdir, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { startBot } from '../discord/bot.ts';
import type { Catalogue } from '../discord/command.ts';
import { createLog } from '../discord/log.ts';
import type { World } from '../engine/world.ts';
import { startLoopback } from '../sandbox/loopback/index.ts';
import { renderMessage } from '../sandbox/screen.ts';
import { createSession, SANDBOX_HELP } from '../sandbox/session.ts';
import { openStore } from '../store/store.ts';
import { openConsole } from './console.ts';

const WELCOME = `This is the real bot, on a stand-in for Discord that runs on this machine. Its games are not kept.\n${SANDBOX_HELP}\n`;

/** Reads no settings, so it can touch neither a real token nor real data. */
export async function runSandbox(catalogue: Catalogue, outside: Pick<World, 'now' | 'dice'>): Promise<void> {
  const { ask, print, close } = openConsole();
  const folder = await mkdtemp(join(tmpdir(), 'guess-bot-sandbox-'));
  let skipped = 0;
  const now = (): number => outside.now() + skipped;
  const store = await openStore(`sqlite://${join(folder, 'data', 'sandbox.sqlite')}`, { shards: 'auto' });
  const discord = await startLoopback({ now });
  const { state } = discord;
  const advance = (milliseconds: number): void => {
    skipped += milliseconds;
  };
  const session = createSession({ discord, print, advance, catchUp: () => bot.catchUp() });
  const bot = await startBot({
    ...{ token: state.token, apiUrl: discord.apiUrl, typedGuesses: true, shards: 'auto', commandScope: null },
    catalogue,
    world: { store, now, dice: outside.dice, owns: () => true },
    log: createLog('warn'),
    onFault: (fault) => print(fault.message),
  });
  state.events
    .on('posted', (message) => print(renderMessage(message, state, folder)))
    .on('edited', (message) => print(renderMessage(message, state, folder, 'edited')))
    .on('reacted', ({ author, content }, emoji) =>
      print(`guess-bot reacts ${emoji} to ${author.name}'s ${content}\n`),
    )
    .on('granted', ({ name }, role) => print(`${name} is given the role @${role}\n`));

  print(WELCOME);
  for (;;) {
    const line = (await ask(session.prompt()))?.trim();
    if (line === undefined || (/^(quit|exit)$/i.test(line) && !session.isInForm())) break;
    await session.take(line);
  }
  close();
  await bot.stop();
  await Promise.all([store.close(), discord.close()]);
  // Pictures and exports stay, since their paths were printed.
  await rm((await readdir(folder)).length > 1 ? join(folder, 'data') : folder, { recursive: true });
}
