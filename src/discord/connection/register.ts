import {
  type APIApplicationCommand,
  ApplicationCommandOptionType,
  ApplicationIntegrationType,
  type Client,
  InteractionContextType,
  type RESTPostAPIChatInputApplicationCommandsJSONBody,
  Routes,
} from 'discord.js';
import { lastCommandScope, noteCommandScope } from '../../engine/registration.ts';
import type { Services } from '../../engine/services.ts';
import type { Command } from '../interactions/command.ts';
import { isFinalRefusal } from './errors.ts';

/** A bot this small may well be a development one, last run on another database. */
const FEW_SERVERS = 10;

export function definitionOf(
  command: Command,
  isGlobal: boolean,
): RESTPostAPIChatInputApplicationCommandsJSONBody {
  const { name, description, subcommands, permission, serversOnly } = command;
  const { Guild, BotDM } = InteractionContextType;
  return {
    name,
    description,
    options: subcommands.map(({ definition }) => ({
      ...definition,
      type: ApplicationCommandOptionType.Subcommand,
    })),
    default_member_permissions: permission?.toString(),
    // Both are set because Discord's pages disagree on the defaults.
    contexts: isGlobal ? (serversOnly ? [Guild] : [Guild, BotDM]) : undefined,
    integration_types: isGlobal ? [ApplicationIntegrationType.GuildInstall] : undefined,
  };
}

/** A scope is a server's id, or null for everywhere. */
export const commandsRoute = (application: string, scope: string | null) =>
  scope ? Routes.applicationGuildCommands(application, scope) : Routes.applicationCommands(application);

const GLOBAL = 'global';

/** Registers in one scope and clears any other that was used, since Discord would list both. */
export async function register(
  client: Client<true>,
  services: Services,
  commands: Command[],
  scope: string | null,
): Promise<APIApplicationCommand[]> {
  const put = (where: string | null, body: object[]) =>
    client.rest.put(commandsRoute(client.application.id, where), { body });
  const registered = await put(
    scope,
    commands.map((command) => definitionOf(command, scope === null)),
  );
  const last = await lastCommandScope(services);
  const { cache } = client.guilds;
  const suspects = last ? [last] : cache.size <= FEW_SERVERS ? [...cache.keys()] : [];
  for (const other of new Set([GLOBAL, ...suspects])) {
    if (other === (scope ?? GLOBAL)) continue;
    await put(other === GLOBAL ? null : other, []).catch((error: unknown) => {
      if (!isFinalRefusal(error)) throw error;
    });
  }
  await noteCommandScope(services, scope ?? GLOBAL);
  return registered as APIApplicationCommand[];
}
