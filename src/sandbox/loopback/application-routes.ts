import { ApplicationCommandType, ApplicationFlags } from 'discord.js';
import { userJson } from './json.ts';
import { checkCommands, type Definition } from './limits.ts';
import { ApiError } from './model.ts';
import type { Request, Route } from './rest.ts';
import type { State } from './state.ts';

const LOGINS_A_DAY = 1000;
const COMMANDS = /^\/applications\/\d+(?:\/guilds\/(\d+))?\/commands$/;

export function applicationRoutes(state: State, gatewayUrl: string): Route[] {
  function scopeOf(guildId: string): string {
    if (guildId && !state.guilds.some(({ id }) => id === guildId))
      throw new ApiError(403, 50001, 'Missing Access');
    return guildId || 'global';
  }

  function overwrite({ body }: Request, guildId: string): object {
    const scope = scopeOf(guildId);
    checkCommands(body as Definition[]);
    const hasEntryPoint = (commands: Definition[] = []): boolean =>
      commands.some(({ type }) => type === ApplicationCommandType.PrimaryEntryPoint);
    if (hasEntryPoint(state.commands.get(scope)) && !hasEntryPoint(body as Definition[]))
      throw new ApiError(400, 50240, "An overwrite may not remove the app's Entry Point command.");
    const idOf = (name: string): string =>
      state.commands.get(scope)?.find((old) => old.name === name)?.id ?? state.newId();
    const registered = (body as Definition[]).map((command) => ({ ...command, id: idOf(command.name) }));
    state.commands.set(scope, registered);
    return registered;
  }

  const gateway = () => ({
    url: gatewayUrl,
    shards: state.shards,
    session_start_limit: {
      total: LOGINS_A_DAY,
      remaining: LOGINS_A_DAY - state.logins,
      reset_after: state.loginsRenewIn,
      max_concurrency: state.maxConcurrency,
    },
  });

  const application = () => ({
    id: state.bot.id,
    name: state.bot.name,
    bot: userJson(state.bot),
    ...state.portal,
    flags:
      (state.portal.flags ?? 0) | (state.mayReadChat ? ApplicationFlags.GatewayMessageContentLimited : 0),
    interactions_endpoint_url: state.interactionsEndpoint,
  });

  return [
    ['GET', /^\/gateway$/, () => ({ url: gatewayUrl })],
    ['GET', /^\/gateway\/bot$/, gateway],
    ['GET', /^\/applications\/@me$/, application],
    ['GET', COMMANDS, (_request, guildId) => state.commands.get(scopeOf(guildId)) ?? []],
    ['PUT', COMMANDS, overwrite],
  ];
}
