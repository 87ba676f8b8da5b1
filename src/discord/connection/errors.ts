import { DiscordAPIError, GatewayCloseCodes } from 'discord.js';
import { codeOf, Fault, messageOf } from '../../fault.ts';

export const PORTAL = 'https://discord.com/developers/applications';

/** Discord has said no to this request, and would again. A bad token is not the request's fault. */
export const isFinalRefusal = (error: unknown): boolean =>
  error instanceof DiscordAPIError && error.status !== 401;

const badToken = (): Fault =>
  new Fault(
    `Discord refused the token: get a new one with Reset Token under Bot at ${PORTAL}, and set DISCORD_TOKEN to it.`,
  );

export const intentIsOff = (): Fault =>
  new Fault(
    `TYPED_GUESSES needs the Message Content Intent: turn that switch on under Bot, Privileged Gateway Intents, at ${PORTAL}, or set TYPED_GUESSES=false.`,
  );

export const unreachable = (cause: string): Fault =>
  new Fault(
    `Cannot reach Discord (${cause}): check your network connection, and DISCORD_API_URL if you set it.`,
    {
      retryable: true,
    },
  );

export function explainClose(code: number): Fault {
  if (code === GatewayCloseCodes.AuthenticationFailed) return badToken();
  if (code === GatewayCloseCodes.DisallowedIntents) return intentIsOff();
  if (code === GatewayCloseCodes.InvalidShard || code === GatewayCloseCodes.ShardingRequired) {
    return new Fault('Discord refused these shards: raise the total in SHARDS, or set SHARDS=auto.');
  }
  return new Fault(`Discord closed the connection for good (code ${code}): upgrade guess-bot.`);
}

export function explainRequest(error: unknown): Fault {
  if (error instanceof Fault) return error;
  const isUnauthorised =
    error instanceof DiscordAPIError ? error.status === 401 : codeOf(error) === 'TokenInvalid';
  return isUnauthorised ? badToken() : unreachable(messageOf(error));
}
