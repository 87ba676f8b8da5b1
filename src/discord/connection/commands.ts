import {
  type APIApplicationCommand,
  type APIApplicationCommandOption,
  ApplicationCommandOptionType,
  ApplicationCommandType,
  ApplicationIntegrationType,
  type Client,
  Events,
  InteractionContextType,
  Locale,
  PermissionFlagsBits,
  type REST,
  RESTJSONErrorCodes,
  type RESTPostAPIChatInputApplicationCommandsJSONBody,
  Routes,
} from 'discord.js';
import { lastCommandScope, noteCommandScope } from '../../engine/registration.ts';
import type { Services } from '../../engine/services.ts';
import { messageOf, OperatorError, TemporaryError } from '../../errors.ts';
import { DIRECT } from '../../store/keys.ts';
import { LANGUAGES, languageOf } from '../../views/languages.ts';
import {
  createTranslator,
  type Mention,
  type Translator,
  untappableMention,
} from '../../views/translator.ts';
import type { Access, Command, Localizable, Registry, Subcommand } from '../interactions/command.ts';
import { inviteLinks } from '../permissions.ts';
import { explainRequest, isPermanentApiError } from './errors.ts';
import type { Lifecycle } from './lifecycle.ts';
import { retrying } from './login.ts';

function branchesOf(subcommands: Subcommand[]): APIApplicationCommandOption[] {
  const { Subcommand: type, SubcommandGroup } = ApplicationCommandOptionType;
  const within = (group: Subcommand['group']) =>
    subcommands
      .filter((one) => one.group === group)
      .map(({ definition }) => ({ ...definition, type }) as const);
  const groups = new Set(subcommands.flatMap(({ group }) => group ?? []));
  return [
    ...within(undefined),
    ...[...groups].map((group) => ({ ...group, type: SubcommandGroup, options: within(group) }) as const),
  ];
}

function accessOf({ permission, worksIn }: Access, isGlobal: boolean) {
  const { Guild, BotDM } = InteractionContextType;
  return {
    default_member_permissions: permission && PermissionFlagsBits[permission].toString(),
    // Both are set because Discord's pages disagree on the defaults.
    contexts: isGlobal ? (!worksIn || worksIn.includes('dm') ? [Guild, BotDM] : [Guild]) : undefined,
    integration_types: isGlobal ? [ApplicationIntegrationType.GuildInstall] : undefined,
  };
}

export function definitionOf(
  command: Command,
  isGlobal: boolean,
): RESTPostAPIChatInputApplicationCommandsJSONBody & Localizable {
  const { name, description, words, subcommands } = command;
  return { name, description, words, options: branchesOf(subcommands), ...accessOf(command, isGlobal) };
}

/** A scope is a server's id, or null for everywhere. */
const commandsRoute = (application: string, scope: string | null) =>
  scope ? Routes.applicationGuildCommands(application, scope) : Routes.applicationCommands(application);

export const listCommands = async (rest: REST, application: string, scope: string | null) =>
  (await rest.get(commandsRoute(application, scope))) as APIApplicationCommand[];

/** Lists the subcommands' paths, such as `/guess start`. */
export const pathsOf = (commands: { name: string; options?: { name: string }[] }[]): string[] =>
  commands.flatMap(({ name, options = [] }) => options.map((option) => `/${name} ${option.name}`));

export const wantedPaths = (commands: Command[]): string[] =>
  pathsOf(commands.map((command) => definitionOf(command, true)));

/** Whether Discord lists any of these commands. */
export const listsAnyOf = (listed: APIApplicationCommand[], commands: Command[]): boolean =>
  wantedPaths(commands).some((path) => pathsOf(listed).includes(path));

export const isNotInServer = (error: unknown): boolean =>
  isPermanentApiError(error) &&
  (error.code === RESTJSONErrorCodes.MissingAccess || error.code === RESTJSONErrorCodes.UnknownGuild);

export const notInServer = (invite: string): OperatorError =>
  new TemporaryError(
    `The bot is not in the server that DISCORD_GUILD_ID names: correct the setting, or invite it with ${invite}`,
  );

/** Labels an error as the database's, which would otherwise be reported as Discord being unreachable. */
function rethrowAsDatabaseError(error: unknown): never {
  throw new TemporaryError(`The database failed (${messageOf(error)}).`);
}

export const GLOBAL = 'global';
const ENTRY_POINT_LEFT_OUT = 50240;

/** Replaces the registered commands, keeping the one that Activities adds, which Discord requires. */
async function overwrite(
  rest: REST,
  application: string,
  scope: string | null,
  body: object[],
): Promise<unknown> {
  const route = commandsRoute(application, scope);
  return rest.put(route, { body }).catch(async (error: unknown) => {
    if (!isPermanentApiError(error) || error.code !== ENTRY_POINT_LEFT_OUT) throw error;
    const listed = await listCommands(rest, application, scope);
    const kept = listed.filter(({ type }) => type === ApplicationCommandType.PrimaryEntryPoint);
    return rest.put(route, { body: [...body, ...kept] });
  });
}

/**
 * Registers in one scope, and clears the one that this database used before, since Discord would list both.
 * Commands anywhere else may be those of another copy of the bot.
 */
async function register(
  client: Client<true>,
  rest: REST,
  services: Services,
  { commands, plainCommands, menus }: Registry,
  scope: string | null,
): Promise<APIApplicationCommand[]> {
  const put = (where: string | null, body: object[]) => overwrite(rest, client.application.id, where, body);
  const isGlobal = scope === null;
  const typed = withLocalizations([
    ...commands.map((command) => definitionOf(command, isGlobal)),
    ...plainCommands.map((command) => ({ ...command.definition, ...accessOf(command, isGlobal) })),
  ]);
  const type = ApplicationCommandType.User;
  const inMenus = menus.map((menu) => ({ type, name: menu.name, ...accessOf(menu, isGlobal) }));
  const registered = await put(scope, [...typed, ...inMenus]);
  const last = await lastCommandScope(services).catch(rethrowAsDatabaseError);
  if (last && last !== (scope ?? GLOBAL)) {
    await put(last === GLOBAL ? null : last, []).catch((error: unknown) => {
      if (!isPermanentApiError(error)) throw error;
    });
  }
  await noteCommandScope(services, scope ?? GLOBAL).catch(rethrowAsDatabaseError);
  return Array.isArray(registered) ? registered : [];
}

/** A command, an option or a choice. */
interface Part extends Localizable {
  name: string;
  description?: string;
  options?: Part[];
  choices?: Part[];
}

function localize({ words, ...part }: Part, translators: [Locale, Translator][]): object {
  const field = part.description === undefined ? 'name_localizations' : 'description_localizations';
  return {
    ...part,
    [field]: words && Object.fromEntries(translators.map(([locale, t]) => [locale, words(t)])),
    options: part.options?.map((option) => localize(option, translators)),
    choices: part.choices?.map((choice) => localize(choice, translators)),
  };
}

/** Adds each description and choice in every language. The translators are its own, so that none is kept. */
export function withLocalizations(commands: Part[]): object[] {
  const languages = Object.keys(LANGUAGES).filter((language) => language !== 'en');
  const translators = languages.flatMap((language) => {
    const t = createTranslator(untappableMention, language);
    const locales = Object.values(Locale).filter((locale) => languageOf(locale) === language);
    return locales.map((locale): [Locale, Translator] => [locale, t]);
  });
  return commands.map((command) => localize(command, translators));
}

interface Options {
  registry: Registry;
  services: Services;
  commandScope: string | null;
}

/** Tracks the registered commands, and retries registering them for as long as that may work. */
export function createCommandList(rest: REST, options: Options, lifecycle: Lifecycle) {
  const { registry, services, commandScope } = options;
  let listed: APIApplicationCommand[] | null = null;
  let onUsable = (): void => {};
  let attempts = new AbortController();

  /** Uses the commands that an earlier start, or the process with shard 0, registered. */
  async function adoptListed(application: string): Promise<void> {
    const found = await listCommands(rest, application, commandScope);
    if (!listsAnyOf(found, registry.commands)) return;
    listed = found;
    onUsable();
  }

  async function awaitOthers(client: Client<true>): Promise<void> {
    await adoptListed(client.application.id);
    if (listed) return;
    throw new TemporaryError('None is registered yet: start the process with shard 0, which does that.');
  }

  async function registerOwn(client: Client<true>): Promise<void> {
    try {
      listed = await register(client, rest, services, registry, commandScope);
      onUsable();
    } catch (error) {
      if (listed || isNotInServer(error)) throw error;
      await adoptListed(client.application.id).catch((listingError: unknown) => {
        // A refusal ends the start only once it is known that there are no earlier commands.
        if (isPermanentApiError(error)) throw listingError;
      });
      throw error;
    }
  }

  function attempt(client: Client<true>): Promise<void> {
    return (services.owns(DIRECT) ? registerOwn(client) : awaitOthers(client)).catch((error: unknown) => {
      if (!commandScope || !isNotInServer(error)) throw error;
      throw notInServer(inviteLinks(client.application.id).basic);
    });
  }

  function withConsequence({ message, retryable }: OperatorError): OperatorError {
    const outcome = listed ? 'could not be updated, so the earlier ones stay' : 'cannot be used';
    return new OperatorError(`The commands ${outcome}. ${message}`, { retryable });
  }

  function keepTrying(client: Client<true>): void {
    attempts.abort();
    attempts = new AbortController();
    const { signal } = attempts;
    const onWarning = (fault: OperatorError): void => lifecycle.onWarning(withConsequence(fault));
    retrying(() => attempt(client), { signal, onWarning }).catch((error: unknown) => {
      if (signal.aborted) return;
      if (listed) onWarning(explainRequest(error));
      else lifecycle.onFault(withConsequence(explainRequest(error)));
    });
  }

  const mention: Mention = (path) => {
    const command = listed?.find(({ name }) => path.startsWith(`${name} `));
    return command ? `</${path}:${command.id}>` : `\`/${path}\``;
  };

  return {
    mention,
    areUsable: (): boolean => listed !== null,
    /** Resolves once people can use the commands. */
    establish(client: Client<true>): Promise<void> {
      lifecycle.signal.addEventListener('abort', () => attempts.abort());
      // Commands registered in one server are lost when the bot leaves it, so register them again.
      for (const event of [Events.GuildCreate, Events.GuildDelete] as const) {
        client.on(event, ({ id }) => {
          if (id !== commandScope || lifecycle.signal.aborted) return;
          listed = null;
          keepTrying(client);
        });
      }
      return new Promise((resolve) => {
        onUsable = resolve;
        keepTrying(client);
      });
    },
  };
}
