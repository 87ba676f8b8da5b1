import { type APIApplicationCommand, type Client, Events, type REST } from 'discord.js';
import { DIRECT, type Services } from '../../engine/services.ts';
import { OperatorError } from '../../errors.ts';
import type { Mention } from '../../views/message.ts';
import type { Registry } from '../interactions/command.ts';
import { inviteLinks } from '../permissions.ts';
import { explainRequest, isPermanentApiError } from './errors.ts';
import type { Lifecycle } from './lifecycle.ts';
import { isNotInServer, listCommands, notInServer, pathsOf, register, wantedPaths } from './register.ts';
import { retrying } from './retry.ts';

interface Options {
  registry: Registry;
  services: Services;
  commandScope: string | null;
}

/** The commands as Discord has them. It goes on trying to register them for as long as that may work. */
export function createCommandList(rest: REST, options: Options, lifecycle: Lifecycle) {
  const { registry, services, commandScope } = options;
  let listed: APIApplicationCommand[] | null = null;
  let onUsable = (): void => {};
  let attempts = new AbortController();

  /** What an earlier start, or the process with the first shard, registered will serve. */
  async function adoptListed(application: string): Promise<void> {
    const found = await listCommands(rest, application, commandScope);
    const wanted = wantedPaths(registry.commands);
    if (!pathsOf(found).some((path) => wanted.includes(path))) return;
    listed = found;
    onUsable();
  }

  async function awaitOthers(client: Client<true>): Promise<void> {
    await adoptListed(client.application.id);
    if (listed) return;
    throw new OperatorError('None is registered yet: start the process with shard 0, which does that.', {
      retryable: true,
    });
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
      // Commands that are registered in one server come and go with the bot's place in it.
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
