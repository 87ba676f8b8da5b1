import { setTimeout as sleep } from 'node:timers/promises';
import {
  type APIApplication,
  ApplicationFlags,
  type Client,
  Events,
  type REST,
  type RESTGetAPIGatewayBotResult,
  Routes,
} from 'discord.js';
import { SECOND } from '../../rules/time.ts';
import type { Log } from '../log.ts';
import { type Connection, createRest } from './client.ts';
import { explainClose, explainRequest, intentIsOff, unreachable } from './errors.ts';

/** The share of the day's logins that is never spent: Discord resets the token of a bot that uses the last. */
const LOGIN_RESERVE = 0.1;
const LOGIN_TIME = 30 * SECOND;
const LOGIN_TIME_PER_SHARD = 10 * SECOND;

export async function fetchGateway(rest: REST): Promise<RESTGetAPIGatewayBotResult> {
  try {
    const gateway = (await rest.get(Routes.gatewayBot())) as Partial<RESTGetAPIGatewayBotResult>;
    if (!gateway.session_start_limit) throw unreachable('the answer was not from its API');
    return gateway as RESTGetAPIGatewayBotResult;
  } catch (error) {
    throw explainRequest(error);
  }
}

export const mayReadChat = ({ flags }: APIApplication): boolean =>
  (flags & (ApplicationFlags.GatewayMessageContent | ApplicationFlags.GatewayMessageContentLimited)) !== 0;

/** Finds over REST what would fail at the gateway, where each try costs a login. Gives the number of shards. */
async function checkBeforeLogin(connection: Connection, log: Log): Promise<number> {
  const rest = createRest(connection);
  const { shards: advised, session_start_limit: logins } = await fetchGateway(rest);
  if (connection.typedGuesses) {
    const application = (await rest
      .get(Routes.currentApplication())
      .catch(() => null)) as APIApplication | null;
    if (application?.flags !== undefined && !mayReadChat(application)) throw intentIsOff();
  }
  const shards = connection.shards === 'auto' ? advised : connection.shards.ids.length;
  if (logins.remaining - shards >= logins.total * LOGIN_RESERVE) return shards;
  const seconds = Math.ceil(logins.reset_after / SECOND);
  log.error(
    { remaining: logins.remaining, seconds },
    "too few of today's logins are left; waiting for Discord to renew them",
  );
  await sleep(logins.reset_after + SECOND);
  return checkBeforeLogin(connection, log);
}

export async function logIn(client: Client, connection: Connection, log: Log): Promise<Client<true>> {
  const shards = await checkBeforeLogin(connection, log);
  let timer: NodeJS.Timeout | undefined;
  return new Promise<Client<true>>((resolve, reject) => {
    // discord.js would try a gateway that it cannot reach for ever, and say nothing.
    timer = setTimeout(
      () => reject(unreachable('its gateway did not answer')),
      LOGIN_TIME + shards * LOGIN_TIME_PER_SHARD,
    );
    client.once(Events.ClientReady, resolve);
    client.once(Events.ShardDisconnect, ({ code }) => reject(explainClose(code)));
    // A refusal at the gateway also fails the login, with no code, so the event above is given time to come first.
    client
      .login(connection.token)
      .catch((error: unknown) => setTimeout(() => reject(explainRequest(error)), 100));
  }).finally(() => clearTimeout(timer));
}
