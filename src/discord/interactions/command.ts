import type {
  APIApplicationCommandOptionChoice,
  APIApplicationCommandSubcommandOption,
  AutocompleteInteraction,
  ButtonInteraction,
  ChatInputCommandInteraction,
  ModalSubmitInteraction,
  PermissionFlagsBits,
} from 'discord.js';
import type { GameRefusal } from '../../engine/context.ts';
import type { Actor, Services, Where } from '../../engine/services.ts';
import { isRefusal, type Refusal } from '../../rules/refusal.ts';
import type { ActionArguments, ActionName } from '../../views/buttons.ts';
import type { Modal } from '../../views/guess-modal.ts';
import type { Message } from '../../views/message.ts';
import type { Translator } from '../../views/translator.ts';

/** What a handler answers with. A bare message is a new one; a refusal is worded and sent privately. */
export type Reply =
  | Message
  | GameRefusal
  | { update: Message }
  | { modal: Modal }
  | { post: Message; onPosted(messageId: string): Promise<void> };

export interface Call<Interaction> {
  interaction: Interaction;
  actor: Actor;
  services: Services;
  t: Translator;
}

export interface Subcommand extends Access {
  definition: Omit<APIApplicationCommandSubcommandOption, 'type'>;
  run(call: Call<ChatInputCommandInteraction>): Promise<Reply>;
  suggest?(interaction: AutocompleteInteraction): APIApplicationCommandOptionChoice<string>[];
}

/** Who may use a command or a button. The router checks it, whatever Discord has let through. */
export interface Access {
  /** Everywhere, unless it says. */
  worksIn?: readonly Where[];
  permission?: typeof PermissionFlagsBits.ManageGuild;
}

export const ANY_SERVER = ['server', 'server-without-bot'] as const;

export interface Command extends Access {
  name: string;
  description: string;
  subcommands: Subcommand[];
}

export type ActionCall = Call<ButtonInteraction | ModalSubmitInteraction>;

type AsText<Values extends unknown[]> = { [Index in keyof Values]: string };

/** Handles a button or a modal. */
export interface Action<Name extends ActionName> extends Access {
  /** The first value in its id is the only person who may use it. */
  ownerOnly?: boolean;
  run(call: ActionCall, ...values: AsText<ActionArguments[Name]>): Promise<Reply>;
}

/** Everything the bot answers to. The type makes sure that no button is without its handler. */
export interface Registry {
  commands: Command[];
  actions: { [Name in ActionName]: Action<Name> };
}

/** Passes a refusal on, and shows anything else with the view. */
export function show<Outcome>(outcome: Outcome, view: (outcome: Exclude<Outcome, Refusal>) => Reply): Reply {
  return isRefusal(outcome) ? outcome : view(outcome as Exclude<Outcome, Refusal>);
}
