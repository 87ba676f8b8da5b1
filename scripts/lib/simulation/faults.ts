import { setTimeout as sleep } from 'node:timers/promises';
import { PermissionFlagsBits } from 'discord.js';
import { ApiError, HtmlError, RateLimited } from '../../../src/sandbox/loopback/model.ts';
import { sql } from '../sql.ts';
import type { World } from './world.ts';

export interface Outage {
  /** False where nothing that a player does reaches the bot. */
  isHeard: boolean;
  /** Called after each step, with whether it was the first. */
  afterStep?(isFirst: boolean): unknown;
  end(): unknown;
}

/** The bot gives a reply up at once when it is told to wait this long, which keeps a run quick. */
const RETRY_AFTER = 30;

function interfering({ network }: World, interfere: NonNullable<World['network']['interfere']>): Outage {
  network.interfere = interfere;
  return {
    isHeard: true,
    end() {
      network.interfere = null;
    },
  };
}

const failsAfter = async (_request: unknown, proceed: () => unknown): Promise<never> => {
  proceed();
  throw new HtmlError(504, RETRY_AFTER);
};

const isReply = (path: string): boolean => /^\/(interactions|webhooks)/.test(path);

const reconnecting = (world: World) => async (): Promise<void> => {
  world.discord.state.gatewayFault = null;
  world.discord.gateway.drop();
  do await sleep(20);
  while (world.isConnecting());
};

/** The channels whose games need no card, and go on to a result while nothing can be posted. */
const OWED_IN = ['news', 'gift', 'golf', 'log'];

export const FAULTS: Record<string, (world: World) => Outage | Promise<Outage>> = {
  'the API fails': (world) => interfering(world, () => Promise.reject(new HtmlError(503, RETRY_AFTER))),

  'answers are lost': (world) => interfering(world, failsAfter),

  'replies are rate limited': (world) =>
    interfering(world, async ({ path }, proceed) =>
      isReply(path) ? Promise.reject(new RateLimited(RETRY_AFTER)) : proceed(),
    ),

  'the token is refused once'(world) {
    let hasRefused = false;
    return interfering(world, async ({ path }, proceed) => {
      if (hasRefused || !path.startsWith('/channels')) return proceed();
      hasRefused = true;
      throw new ApiError(401, 0, '401: Unauthorized');
    });
  },

  'roles cannot be taken back': (world) =>
    interfering(world, async ({ method }, proceed) =>
      method === 'DELETE' ? Promise.reject(new ApiError(403, 50013, 'Missing Permissions')) : proceed(),
    ),

  'the channels refuse'({ guild }) {
    const deny = (bits: bigint) => {
      for (const channel of guild.channels) if (OWED_IN.includes(channel.name)) channel.deniedToBot = bits;
    };
    deny(PermissionFlagsBits.ViewChannel);
    return { isHeard: true, end: () => deny(0n) };
  },

  "the roles are above the bot's"({ discord, guild }) {
    const moveTo = async (position: number) => {
      for (const role of guild.roles.filter((one) => !one.managed && !one.permissions))
        discord.editRole(guild, role, { position });
      await sleep(20);
    };
    return moveTo(55).then(() => ({ isHeard: true, end: () => moveTo(5) }));
  },

  async 'the gateway is closed'(world) {
    world.discord.state.gatewayFault = () => 4000;
    world.discord.gateway.drop();
    await sleep(20);
    return { isHeard: false, end: reconnecting(world) };
  },

  'the gateway is silent'(world) {
    world.discord.gateway.silence();
    world.discord.state.gatewayFault = () => 4000;
    return { isHeard: false, end: reconnecting(world) };
  },

  async 'the server is unavailable'({ discord, guild }) {
    discord.loseGuild(guild, { unavailable: true });
    await sleep(20);
    return {
      isHeard: false,
      async end() {
        discord.restoreGuild(guild);
        await sleep(20);
      },
    };
  },

  /** For one step Discord does what it is asked and the bot never learns of it, as in the moment of a kill. */
  'the bot is killed'(world) {
    const lastMoments = interfering(world, failsAfter);
    const outage: Outage = {
      isHeard: true,
      async afterStep(isFirst) {
        if (!isFirst) return;
        await world.stop();
        lastMoments.end();
        outage.isHeard = false;
      },
      end: world.start,
    };
    return outage;
  },

  async 'the database refuses writes'({ url }) {
    await sql(url, "CREATE TRIGGER full BEFORE INSERT ON keyv BEGIN SELECT RAISE(FAIL, 'full'); END");
    return { isHeard: true, end: () => sql(url, 'DROP TRIGGER full') };
  },
};
