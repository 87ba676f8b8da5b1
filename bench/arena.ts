import { execFileSync } from 'node:child_process';
import { existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { registry } from '../commands/index.ts';
import { BUILT_PROGRAM, builtBot } from '../scripts/lib/processes.ts';
import { definitionOf } from '../src/discord/connection/commands.ts';
import { REPLY_CONNECTIONS } from '../src/discord/interactions/replies.ts';
import { openHarness } from '../src/sandbox/harness.ts';
import type { MessageBody } from '../src/sandbox/loopback/messages.ts';
import type { Channel, Guild, Person, Posted } from '../src/sandbox/loopback/model.ts';
import { buttonsOn, type Sent } from '../src/sandbox/loopback/people.ts';
import type { Interceptor } from '../src/sandbox/loopback/rest.ts';
import type { Registered, Shown } from '../src/sandbox/loopback/state.ts';

export type Contestant = 'guess-bot' | 'released' | 'bare';

export interface Player {
  person: Person;
  channel: Channel;
}

/** Another build's dist/guess-bot.js, to see what a change has done. Without it, its rows are left out. */
export const RELEASED_PROGRAM = process.env.BENCH_RELEASED;
const PROGRAMS = {
  'guess-bot': BUILT_PROGRAM,
  released: resolve(RELEASED_PROGRAM ?? ''),
  bare: fileURLToPath(new URL('rivals/bare.mjs', import.meta.url)),
};
const FIXED_WORDS = { content: '10 is too high. 4 lives left.' };

/** Databases go beside the project, because a temporary folder may be in memory, where a sync is free. */
export function scratchFolder(): string {
  mkdirSync('data', { recursive: true });
  return mkdtempSync(join(process.cwd(), 'data', 'bench-'));
}

interface ArenaOptions {
  databaseUrl?: string;
  /** Without it, backups are off. */
  backupPath?: string;
  movesClock?: boolean;
  readsChat?: boolean;
  /** With Discord's latency and limits. */
  realistic?: boolean;
  /** For a bot that edits its cards later. Otherwise each message is forgotten, so that a long run stays small. */
  keepsMessages?: boolean;
  /** What the bare bot answers, in place of a few fixed words. */
  reply?: MessageBody;
}

/** One whole process behind a loopback Discord of its own. Server `n` has the id `serverId(n)`. */
export async function openArena(contestant: Contestant, servers: number, options: ArenaOptions = {}) {
  const {
    databaseUrl,
    backupPath,
    realistic,
    keepsMessages,
    movesClock,
    readsChat = false,
    reply = FIXED_WORDS,
  } = options;
  /** Requests about channels, by their server. */
  const requests = new Map<Guild | null | undefined, number>();
  let interfere: Interceptor = async (_request, proceed) => proceed();
  const countRequest: Interceptor = async (request, proceed) => {
    const { path } = request;
    const guild = path.startsWith('/channels/') && state.channels.get(path.split('/')[2] ?? '')?.guild;
    if (guild) requests.set(guild, (requests.get(guild) ?? 0) + 1);
    return interfere(request, proceed);
  };
  const harness = await openHarness({
    realistic,
    intercept: realistic || movesClock ? countRequest : undefined,
  });
  const { discord, clock } = harness;
  const { state } = discord;
  // One application in every arena, since a database belongs to the first that starts on it.
  state.bot.id = userId(-1);
  if (!realistic) state.channelLimit = { requests: 1, per: 0 };
  state.commands.set(
    'global',
    registry.commands.map((command) => ({ ...definitionOf(command, true), id: state.newId() }) as Registered),
  );
  const added = Array.from({ length: servers }, (_, index) => harness.addServer('Bench', serverId(index)));
  const byGuild = new Map(added.map((server) => [server.guild, server]));
  const folder = scratchFolder();
  const url = databaseUrl ?? `sqlite://${folder}/bench.sqlite`;
  const began = performance.now();
  const program = builtBot(harness, {
    folder,
    program: PROGRAMS[contestant],
    flags: contestant === 'guess-bot' ? process.env.BENCH_NODE_FLAGS?.split(' ') : [],
    movesClock: Boolean(backupPath || movesClock),
    env: {
      DATABASE_URL: url,
      ALLOW_EMPTY_DATABASE: 'true',
      BACKUP_DIR: backupPath ?? 'off',
      TYPED_GUESSES: `${readsChat}`,
      ...(contestant === 'bare' && {
        REPLY: JSON.stringify(reply),
        REPLY_CONNECTIONS: `${REPLY_CONNECTIONS}`,
      }),
    },
  });
  const bot = await program.start();
  if (!keepsMessages) state.events.on('posted', ({ id }) => state.messages.delete(id));

  async function shownFor({ exchange, shown }: Sent): Promise<Posted | undefined> {
    const { message } = await shown.catch((): Shown => ({}));
    // A deferred reply still needs its token for a follow-up.
    if (exchange.acknowledged !== 5) state.exchanges.delete(exchange.token);
    return message;
  }

  async function answerTo(sent: Sent): Promise<Posted> {
    const message = await shownFor(sent);
    if (!message || /^Sorry|slow down/i.test(message.content))
      throw new Error(`A move of ${contestant} failed:\n${bot.output()}`);
    return message;
  }

  const command = ({ person, channel }: Player, line: string) =>
    answerTo(discord.command(person, channel, line));

  return {
    startUp: performance.now() - began,
    isBare: contestant === 'bare',
    forget: ({ id }: Posted) => state.messages.delete(id),
    databaseUrl: url,
    events: state.events,
    now: clock.now,
    /** Puts this round every request, in an arena that is realistic or moves its clock. */
    interfere(interceptor: Interceptor): void {
      interfere = interceptor;
    },
    countRequests: (butFor?: Guild | null): number =>
      [...requests].reduce((sum, [guild, count]) => (guild === butFor ? sum : sum + count), 0),
    say: ({ person, channel }: Player, text: string): Posted => discord.say(person, channel, text),
    command,
    guess: (player: Player, number: number) => command(player, `/guess n ${number}`),
    /** Gives nothing where the bot did not answer in time. */
    attempt: ({ person, channel }: Player, line: string) => shownFor(discord.command(person, channel, line)),
    press: ({ person }: Player, message: Posted, id: string) => answerTo(discord.press(person, message, id)),
    newChannel: (server: number): Channel =>
      discord.addChannel(added[server % servers]?.guild ?? null, 'bench'),
    newAdmin: (channel: Channel, id = state.newId()): Player => ({
      person: byGuild.get(channel.guild as Guild)?.admin({ id, name: 'admin' }) as Person,
      channel,
    }),
    newPlayer: (channel: Channel, id = state.newId()): Player => ({
      person: { id, name: `player-${id.slice(-8)}` },
      channel,
    }),

    /** User and system time so far, from Linux's /proc; NaN elsewhere. */
    processorSeconds(): number {
      const file = `/proc/${bot.child.pid}/stat`;
      const [user, system] = existsSync(file) ? readFileSync(file, 'utf8').split(' ').slice(13, 15) : [];
      return (Number(user) + Number(system)) / 100;
    },

    residentMegabytes: (): number =>
      Number(execFileSync('ps', ['-o', 'rss=', '-p', `${bot.child.pid}`])) / 1024,

    /** The most that it has ever had resident, from Linux's /proc; NaN elsewhere. */
    peakMegabytes(): number {
      const file = `/proc/${bot.child.pid}/status`;
      return Math.round(
        Number(existsSync(file) ? /VmHWM:\s*(\d+)/.exec(readFileSync(file, 'utf8'))?.[1] : undefined) / 1024,
      );
    },

    skip(milliseconds: number): void {
      clock.skipped += milliseconds;
      void program.syncClock();
    },

    /** Ends the bot and leaves its database to be read. */
    stopBot: bot.stop,

    async close(): Promise<void> {
      await bot.stop();
      await discord.close();
      rmSync(folder, { recursive: true });
    },
  };
}

export const isHint = (message?: Posted): boolean => /too (low|high)/.test(message?.content ?? '');

export const idOf = (message: Posted, label: string): string =>
  buttonsOn(message).find((button) => button.label === label)?.custom_id ?? '';

export const userId = (index: number): string => `${800_000_000_000_000_000n + BigInt(index)}`;

export const serverId = (index: number): string => `${700_000_000_000_000_000n + BigInt(index)}`;

export type Arena = Awaited<ReturnType<typeof openArena>>;
