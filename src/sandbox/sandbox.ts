import { join } from 'node:path';
import pLimit from 'p-limit';
import type { Registry } from '../discord/interactions/command.ts';
import { createLog } from '../discord/log.ts';
import type { Services } from '../engine/services.ts';
import { SECOND } from '../rules/time.ts';
import { inProcessBot, openHarness } from './harness.ts';
import type { Channel, Person, Posted } from './loopback/model.ts';

interface SandboxOptions extends Pick<Services, 'now' | 'dice'> {
  registry: Registry;
  dataFolder: string;
  /** Whether the bot has just been invited, and so posts its welcome in #general. */
  isWelcomed?: boolean;
}

/** The real bot in a small server, whose clock can be moved. The terminal and the browser are both views of it. */
export async function openSandbox({ registry, dataFolder, dice, now, isWelcomed }: SandboxOptions) {
  const harness = await openHarness({ now });
  const { discord, clock } = harness;
  const bot = inProcessBot(harness, {
    databaseUrl: `sqlite://${join(dataFolder, 'sandbox.sqlite')}`,
    registry,
    dice,
    typedGuesses: true,
    log: createLog('warn'),
    onFault: (fault) => console.error(fault.message),
  });
  const server = harness.addServer('Sandbox');
  const general = server.channel('general');
  for (const name of ['games', 'events', 'log']) server.channel(name);
  if (isWelcomed) server.guild.systemChannel = general;
  const hosts = server.role('hosts', 2);
  server.role('champion', 1);
  server.role('finder', 1);
  const players = server.role('players', 1, [], { mentionable: true });
  const admin = server.admin('ada');
  server.member('bob', hosts, players);
  server.member('cy', players);
  server.member('dee');
  const store = await bot.start();
  await bot.catchUp();
  const directChannels = new Map<Person, Channel>();
  const oneAtATime = pLimit(1);

  /** The clock stops at each job on its way, or a long skip would look to a schedule like an outage. */
  async function skip(milliseconds: number): Promise<void> {
    await bot.catchUp();
    for (let left = milliseconds; left > 0; ) {
      const from = clock.now();
      const step = Math.min(
        left,
        Math.max(Math.min(...Object.values(await store.firstDueTimes())) - from, SECOND),
      );
      clock.skipped += step;
      left -= step;
      await bot.catchUp();
    }
  }

  return {
    discord,
    server,
    admin,
    general,
    catchUp: bot.catchUp,
    skip: (milliseconds: number) => oneAtATime(skip, milliseconds),
    people: (): Person[] =>
      [...server.guild.members.values()].flatMap(({ person }) => (person.bot ? [] : person)),
    directChannelOf(person: Person): Channel {
      const direct = directChannels.get(person) ?? discord.addChannel(null, 'dm');
      directChannels.set(person, direct);
      return direct;
    },
    /** What a person can see in a channel, oldest first. */
    seenBy: (person: Person, channel: Channel): Posted[] =>
      [...discord.state.messages.values()].filter(
        (message) => message.channel === channel && (message.viewer ?? person) === person,
      ),
    close: () => bot.stop().then(discord.close),
  };
}

export type Sandbox = Awaited<ReturnType<typeof openSandbox>>;
