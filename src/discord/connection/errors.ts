import { DiscordAPIError, GatewayCloseCodes, HTTPError, RESTJSONErrorCodes } from 'discord.js';
import { IntentIsOff, messageOf, OperatorError, TemporaryError } from '../../errors.ts';
import { MINUTE, SECOND } from '../../rules/time.ts';

export const PORTAL = 'https://discord.com/developers/applications';

/** Codes that say nothing against the request itself. */
const INCONCLUSIVE_CODES: number[] = [
  RESTJSONErrorCodes.GeneralError,
  RESTJSONErrorCodes.CloudflareIsBlockingYourRequest,
];

/**
 * Whether Discord itself refused this request, and would again. An error page has no code and may come from any proxy
 * on the way, and a bad token is not the request's fault.
 */
export const isPermanentApiError = (error: unknown): error is DiscordAPIError & { code: number } =>
  error instanceof DiscordAPIError &&
  error.status !== 401 &&
  typeof error.code === 'number' &&
  !INCONCLUSIVE_CODES.includes(error.code);

/** Nothing that could be Discord has answered. */
export class Unreachable extends TemporaryError {
  constructor(cause: string) {
    super(
      `Cannot reach Discord (${cause}): check your network connection, and DISCORD_API_URL if you set it.`,
    );
  }
}

const inWords = (wait: number): string =>
  wait < 2 * MINUTE ? `${Math.ceil(wait / SECOND)} s` : `${Math.ceil(wait / MINUTE)} minutes`;

export class RateLimited extends TemporaryError {
  /** In milliseconds, or 0 if Discord did not say. */
  readonly wait: number;

  constructor(wait: number, explanation: string) {
    const length = wait > 0 ? ` for ${inWords(wait)}` : '';
    super(
      `Discord is rate limiting this bot or its IP address${length} (429: ${explanation}): wait, since starting again will not shorten it.`,
    );
    this.wait = wait;
  }
}

export const tooFewLogins = (remaining: number, wait: number): OperatorError =>
  new TemporaryError(
    `Too few of today's logins are left (${remaining}), and Discord resets the token of a bot that uses the last: guess-bot waits until they are renewed, in ${inWords(wait)}.`,
  );

const badToken = (): OperatorError =>
  new OperatorError(
    `Discord refused the token: get a new one with Reset Token under Bot at ${PORTAL}, and set DISCORD_TOKEN to it.`,
  );

export const intentIsOff = (): OperatorError =>
  new IntentIsOff(
    `TYPED_GUESSES needs the Message Content Intent: turn that switch on under Bot, Privileged Gateway Intents, at ${PORTAL}, or set TYPED_GUESSES=auto.`,
  );

export const endpointIsSet = (): OperatorError =>
  new OperatorError(
    `Discord sends commands elsewhere: clear Interactions Endpoint URL under General Information at ${PORTAL}.`,
  );

export function explainClose(code: number): OperatorError {
  if (code === GatewayCloseCodes.AuthenticationFailed) return badToken();
  if (code === GatewayCloseCodes.DisallowedIntents) return intentIsOff();
  if (code === GatewayCloseCodes.InvalidShard || code === GatewayCloseCodes.ShardingRequired) {
    return new OperatorError('Discord refused these shards: raise the total in SHARDS, or set SHARDS=auto.');
  }
  return new OperatorError(`Discord closed the connection for good (code ${code}): upgrade guess-bot.`);
}

const REPORT_IT = 'upgrade guess-bot, or report this.';

/** Turns a failed request into an `OperatorError` that names the cause and says whether a retry may work. */
export function explainRequest(error: unknown): OperatorError {
  if (error instanceof OperatorError) return error;
  if (error instanceof HTTPError) {
    return new TemporaryError(
      `Discord is failing (${error.status} ${error.message}): see https://discordstatus.com.`,
    );
  }
  if (!(error instanceof DiscordAPIError)) {
    const isTimeout = error instanceof Error && error.name === 'AbortError';
    return new Unreachable(isTimeout ? 'no answer came in time' : messageOf(error));
  }
  const explanation = error.message.replaceAll('\n', '; ');
  if (error.status === 401) return badToken();
  if (isPermanentApiError(error)) {
    const isDailyLimit = error.code === RESTJSONErrorCodes.MaximumDailyApplicationCommandCreatesReached;
    return new OperatorError(
      `Discord refused (${error.code}: ${explanation}): ${isDailyLimit ? 'wait a day.' : REPORT_IT}`,
      { retryable: isDailyLimit },
    );
  }
  if (error.status === 404) return new Unreachable('the answer was a 404, not its API');
  const cause = error.code === undefined ? `an error page with status ${error.status}` : explanation;
  return new TemporaryError(
    `A request was turned away before it reached Discord (${cause}): a proxy, a firewall or Cloudflare is blocking this host.`,
  );
}
