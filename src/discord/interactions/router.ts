import type { AutocompleteInteraction, Interaction, REST } from 'discord.js';
import type { Services } from '../../engine/services.ts';
import { UnconfirmedCommit } from '../../fault.ts';
import { isRefusal, type Refusal } from '../../rules/refusal.ts';
import type { ActionName } from '../../views/buttons.ts';
import type { Mention } from '../../views/message.ts';
import { apology, refusalMessage } from '../../views/refusals.ts';
import { createTranslator } from '../../views/translator.ts';
import type { Log } from '../log.ts';
import type { ActorOf } from './actor.ts';
import type { Access, ActionCall, Call, Registry, Reply } from './command.ts';
import { type Answer, type Answerable, respond } from './respond.ts';

export type Result = 'answered' | 'refused' | 'failed' | 'unsent';

export interface RouterOptions {
  registry: Registry;
  services: Services;
  mention: Mention;
  actorOf: ActorOf;
  /** For replies. */
  rest: REST;
  log: Log;
  onHandled?(name: string, result: Result, seconds: number): void;
}

interface Route {
  /** From the registry, never from the payload, so that it is safe in logs and metrics. */
  name: string;
  run(): Promise<Reply>;
}

const UNKNOWN: Route = { name: 'unknown', run: async () => ({ refused: 'unknown-command' }) };

function checkAccess(
  { worksIn, permission }: Access,
  { interaction, actor }: Call<Answerable>,
): Refusal | undefined {
  if (worksIn && !worksIn.includes(actor.where)) return { refused: 'servers-only' };
  if (permission && !interaction.memberPermissions?.has(permission)) return { refused: 'admins-only' };
  return undefined;
}

export function createRouter({ registry, services, mention, actorOf, rest, log, onHandled }: RouterOptions) {
  const t = createTranslator(mention);

  function findSubcommand(commandName: string, subcommandName: string | null) {
    const command = registry.commands.find(({ name }) => name === commandName);
    const subcommand = command?.subcommands.find(({ definition }) => definition.name === subcommandName);
    return command && subcommand && { command, subcommand };
  }

  function routeOf(interaction: Answerable): Route {
    const context = { actor: actorOf(interaction), services, t };
    const check = (access: Access) => checkAccess(access, { interaction, ...context });
    if (interaction.isChatInputCommand()) {
      const found = findSubcommand(interaction.commandName, interaction.options.getSubcommand(false));
      if (!found) return UNKNOWN;
      const { command, subcommand } = found;
      return {
        name: `${command.name} ${subcommand.definition.name}`,
        run: async () => check(command) ?? check(subcommand) ?? subcommand.run({ interaction, ...context }),
      };
    }
    const [name = '', ...values] = interaction.customId.split(':');
    if (!Object.hasOwn(registry.actions, name)) return UNKNOWN;
    const action = registry.actions[name as ActionName];
    // An id holds the values that `actionId` put there for this name.
    const run = action.run as (call: ActionCall, ...values: string[]) => Promise<Reply>;
    const notTheirs: Refusal | undefined =
      action.ownerOnly && values[0] !== interaction.user.id ? { refused: 'not-yours' } : undefined;
    return {
      name: `button ${name}`,
      run: async () => notTheirs ?? check(action) ?? run({ interaction, ...context }, ...values),
    };
  }

  async function answer(interaction: Answerable): Promise<void> {
    const began = performance.now();
    const { name, run } = routeOf(interaction);
    let result: Result = 'answered';
    const pending = run().then(
      (reply): Answer | null => {
        if (!isRefusal(reply)) return reply;
        result = 'refused';
        // The first delivery had the one response that Discord allows.
        return reply.refused === 'redelivered' ? null : refusalMessage(t, reply);
      },
      (err: unknown) => {
        result = 'failed';
        log.error({ err, name, server: interaction.guildId }, 'an interaction failed');
        return apology(t, err instanceof UnconfirmedCommit);
      },
    );
    await respond(rest, interaction, pending, log).catch((err: unknown) => {
      result = 'unsent';
      log.warn({ err, name, server: interaction.guildId }, 'a reply was not delivered; its move stands');
    });
    log.debug({ name, result }, 'handled');
    onHandled?.(name, result, (performance.now() - began) / 1000);
  }

  async function suggest(interaction: AutocompleteInteraction): Promise<void> {
    const found = findSubcommand(interaction.commandName, interaction.options.getSubcommand(false));
    await interaction.respond(found?.subcommand.suggest?.(interaction) ?? []);
  }

  return async (interaction: Interaction): Promise<void> => {
    if (interaction.isAutocomplete()) await suggest(interaction);
    if (interaction.isChatInputCommand() || interaction.isButton() || interaction.isModalSubmit()) {
      await answer(interaction);
    }
  };
}
