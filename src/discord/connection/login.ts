import { setTimeout as sleep } from 'node:timers/promises';
import {
  type APIApplication,
  ApplicationFlags,
  DiscordAPIError,
  type REST,
  type RESTGetAPIGatewayBotResult,
  Routes,
} from 'discord.js';
import { type Connection, createRest } from './client.ts';
import { endpointIsSet, explainRequest, intentIsOff, Unreachable } from './errors.ts';
import type { Lifecycle } from './lifecycle.ts';
import { gapAfter, isPastBriefPatience, retrying } from './retry.ts';

const TRIES_OF_A_TOKEN = 3;

export type GatewayFacts = RESTGetAPIGatewayBotResult;

export async function fetchGateway(rest: REST): Promise<GatewayFacts> {
  const gateway = (await rest.get(Routes.gatewayBot())) as Partial<GatewayFacts> | null;
  if (!gateway?.session_start_limit) throw new Unreachable('the answer was not from its API');
  return gateway as GatewayFacts;
}

export const fetchApplication = async (rest: REST): Promise<APIApplication> =>
  (await rest.get(Routes.currentApplication())) as APIApplication;

const READS_CHAT = ApplicationFlags.GatewayMessageContent | ApplicationFlags.GatewayMessageContentLimited;

export const mayReadChat = ({ flags = 0 }: Partial<APIApplication>): boolean => (flags & READS_CHAT) !== 0;

/** Throws if a switch in Discord's portal is set so that the bot cannot work. */
export function checkApplication(
  { interactions_endpoint_url: endpoint, flags = READS_CHAT }: Partial<APIApplication>,
  needsChat: boolean,
): void {
  if (endpoint) throw endpointIsSet();
  if (needsChat && !mayReadChat({ flags })) throw intentIsOff();
}

/** A proxy in DISCORD_API_URL need not serve this route, and the bot can run without it. */
function emptyIfNotFound(error: unknown): Partial<APIApplication> {
  if (error instanceof DiscordAPIError && error.status === 404) return {};
  throw error;
}

/**
 * Checks the token and the portal's switches over REST, since each try at the gateway costs a login. It waits out
 * Discord's own failures, but soon gives up if nothing answers, which at a start is most often a wrong setting.
 */
export async function checkBeforeLogin(
  rest: REST,
  needsChat: boolean,
  lifecycle: Lifecycle,
): Promise<{ gateway: GatewayFacts; application: Partial<APIApplication> }> {
  const gateway = await retrying(() => fetchGateway(rest), {
    signal: lifecycle.signal,
    onWarning(fault) {
      if (!(fault instanceof Unreachable)) lifecycle.onWarning(fault);
    },
    givesUp: (fault, failures) => fault instanceof Unreachable && isPastBriefPatience(fault, failures),
  });
  const application = await retrying(() => fetchApplication(rest).catch(emptyIfNotFound), lifecycle);
  checkApplication(application, needsChat);
  return { gateway, application };
}

/** One 401 may be Discord's slip. Gives a function that stops the bot only if the token is refused again and again. */
export function createTokenCheck(connection: Connection, { signal, onFault }: Lifecycle): () => void {
  let isChecking = false;
  async function check(): Promise<void> {
    let failure: unknown;
    for (let tries = 1; tries <= TRIES_OF_A_TOKEN; tries++) {
      await sleep(gapAfter(tries), undefined, { signal });
      failure = await fetchGateway(createRest(connection)).catch((error: unknown) => error);
      if (!(failure instanceof DiscordAPIError && failure.status === 401)) return;
    }
    onFault(explainRequest(failure));
  }
  return () => {
    if (isChecking) return;
    isChecking = true;
    check()
      .catch(() => {})
      .finally(() => {
        isChecking = false;
      });
  };
}
