import { type Bot, startBot } from '../discord/bot.ts';
import type { Dice } from '../rules/dice.ts';
import { openStore, type Store } from '../store/store.ts';
import { type Loopback, type LoopbackOptions, startLoopback } from './loopback/index.ts';
import type { Person, Role } from './loopback/model.ts';
import { BOT_ROLE_POSITION } from './loopback/servers.ts';

// What the sandbox, the tests, the simulation and the benchmarks all run the bot on.

/** Above the bot's role, so that an administrator may have it give any role that it can. */
const ADMIN_ROLE_POSITION = BOT_ROLE_POSITION + 10;

/** A new server, with ways to fill it. A member is given by name, or as a person who exists already. */
function addServer(discord: Loopback, ...details: Parameters<Loopback['addGuild']>) {
  const guild = discord.addGuild(...details);
  let adminRole: Role | undefined;
  const member = (who: string | Person, ...roles: Role[]): Person =>
    discord.addMember(guild, typeof who === 'string' ? discord.state.newPerson(who) : who, roles);
  return {
    guild,
    member,
    admin(who: string | Person = 'boss'): Person {
      adminRole ??= discord.addRole(guild, 'admin', ADMIN_ROLE_POSITION, ['Administrator']);
      return member(who, adminRole);
    },
    channel: discord.addChannel.bind(null, guild),
    role: discord.addRole.bind(null, guild),
  };
}

export type Server = ReturnType<typeof addServer>;

/** A loopback Discord and a clock that can be moved. With a `now` that stands still, it moves only when told to. */
export async function openHarness({ now = Date.now, realistic, intercept }: LoopbackOptions = {}) {
  const clock = {
    /** Add to it to move the clock. */
    skipped: 0,
    /** How fast the bot's clock is, against Discord's. */
    aheadOfDiscord: 0,
    now: (): number => now() + clock.skipped,
    set(moment: number): void {
      clock.skipped = moment - now();
    },
  };
  const discord = await startLoopback({
    now: () => clock.now() - clock.aheadOfDiscord,
    realistic,
    intercept,
  });
  return { discord, clock, addServer: addServer.bind(null, discord) };
}

export type Harness = Awaited<ReturnType<typeof openHarness>>;

type BotOptions = Parameters<typeof startBot>[0];

interface InProcessOptions extends Partial<BotOptions> {
  registry: BotOptions['registry'];
  log: BotOptions['log'];
  databaseUrl: string;
  dice: Dice;
}

/** The real bot, in this process. It reads no settings, and can be stopped and started again on the same data. */
export function inProcessBot(
  { discord, clock }: Harness,
  { databaseUrl, dice, ...options }: InProcessOptions,
) {
  let running: { bot: Bot; store: Store } | null = null;

  /** Begins to log in, and does not wait for the bot to be ready. */
  async function launch(changes: Partial<BotOptions> = {}) {
    const store = await openStore(databaseUrl, { shards: 'auto', skipsIntegrityCheck: true });
    const services = { store, now: clock.now, dice, owns: () => true };
    const bot = startBot({
      token: discord.state.token,
      apiUrl: discord.apiUrl,
      shards: 'auto',
      typedGuesses: false,
      commandScope: null,
      onFault: () => {},
      services,
      ...options,
      ...changes,
    });
    running = { bot, store };
    return { bot, services };
  }

  return {
    launch,
    async start(): Promise<Store> {
      const { bot, services } = await launch();
      await bot.ready;
      return services.store;
    },
    async stop(): Promise<void> {
      await running?.bot.stop();
      await running?.store.close();
      running = null;
    },
    /** Resolves when the bot has done all that is due, and at once if it is stopped. */
    catchUp: async (): Promise<void> => running?.bot.catchUp(),
    isConnecting: (): boolean => running?.bot.isConnected() === false,
  };
}
