import type {
  APIApplicationCommandOptionChoice,
  APIApplicationCommandSubcommandOption,
  Client,
  PermissionsString,
} from 'discord.js';
import { type GameRefusal, type Shared, sharedLanguage } from '../../engine/context.ts';
import type { Ticket } from '../../engine/features/cards.ts';
import type { Caller, Member, Where } from '../../engine/services.ts';
import { isRefusal, type Refusal } from '../../rules/refusal.ts';
import type { ActionArguments, ActionName } from '../../views/actions.ts';
import type { Modal } from '../../views/forms.ts';
import type { Message, Question } from '../../views/message.ts';
import type { Translator, Translators } from '../../views/translator.ts';
import type { Interaction } from './interaction.ts';

type Suggestion = APIApplicationCommandOptionChoice<string>;

/**
 * A handler's response. A bare message is sent as a new one. So is a `post`, an announcement that waits for pending
 * hints. `otherwise` replaces a form that is too late to open. A `followUp` is a second message.
 */
export type Answer = (
  | Message
  | { update: Message; ticket?: Ticket | null }
  | { modal: Modal; otherwise?: Message }
  | { choices: Suggestion[] }
  | { post: Message; ticket?: Ticket | null }
) & { followUp?: Message };

/** What a handler returns. A refusal is turned into text and sent privately. */
export type Reply = Answer | GameRefusal;

export interface Call extends Caller<Member> {
  interaction: Interaction;
  client: Client;

  /** In the asker's language. An answer about something shared goes through `inReadersLanguage`. */
  t: Translator;
  translators: Translators;
}

/** A description or the name of a choice, in any language. */
export interface Localizable {
  words?(t: Translator): string;
}

/** Who may use a command or a button, where, and how often. The router checks it, whatever Discord has let through. */
export interface Access {
  /** Where it may be used. The default is everywhere. */
  worksIn?: readonly Where[];
  permission?: PermissionsString;
  /** For a page of the panel that any moderator may open. */
  isForModerators?: true;
  /** How much of the user's rate limit an expensive request uses. A picture or a leaderboard is 1. */
  cost?: number;
}

export const ANY_SERVER = ['server', 'server-without-bot'] as const;

export interface Subcommand extends Access {
  /** The group that it is in, such as `season` in `/guess-admin season start`. */
  group?: { name: string; description: string };
  definition: Omit<APIApplicationCommandSubcommandOption, 'type'>;
  run(call: Call): Promise<Reply>;
  suggest?(call: Call): Promise<Suggestion[]>;
}

export interface Command extends Access, Localizable {
  name: string;
  description: string;
  subcommands: Subcommand[];
}

/** An entry in the menu that opens on a member. */
export interface MemberMenu extends Access {
  name: string;
  run(call: Call): Promise<Reply>;
}

type AsText<Values extends unknown[]> = { [Index in keyof Values]: string };

/** Handles a button or a form. */
interface Action<Name extends ActionName> extends Access {
  /** The first value in its id is the only person who may use it. */
  ownerOnly?: boolean;
  /** Set if it opens a form, and so is never deferred: a form cannot follow a defer, and changes nothing. */
  opensForm?: boolean;
  run(call: Call, ...values: AsText<ActionArguments[Name]>): Promise<Reply>;
}

/** Some of the buttons and forms, by name. */
export type Actions = Partial<Registry['actions']>;

/** Everything the bot answers to. The type makes sure that no button is without its handler. */
export interface Registry {
  commands: Command[];
  /** Commands that have no subcommands. */
  plainCommands: Subcommand[];
  menus: MemberMenu[];
  actions: { [Name in ActionName]: Action<Name> };
}

/** Passes a refusal on, and shows anything else with the view. */
export function unlessRefused<Outcome, Shown extends Reply | Question | Promise<Reply>>(
  outcome: Outcome,
  view: (outcome: Exclude<Outcome, Refusal>) => Shown,
): Shown | Refusal {
  return isRefusal(outcome) ? outcome : view(outcome as Exclude<Outcome, Refusal>);
}

function isPublic({ interaction }: Call, answer: Answer): boolean {
  if ('modal' in answer || 'choices' in answer) return false;
  if ('update' in answer) return !interaction.message?.isPrivate;
  return !('post' in answer ? answer.post : answer).private;
}

/**
 * Answers about something shared, in the language of those who will read it: the asker's if the answer is private,
 * and otherwise the shared one. `view` may be called twice, and must use the translator that it is given.
 */
export async function inReadersLanguage(
  call: Call,
  shared: Shared,
  view: (t: Translator) => Answer,
): Promise<Answer> {
  const answer = view(call.t);
  if (!isPublic(call, answer)) return answer;
  const t = call.translators(await sharedLanguage(call, shared));
  return t === call.t ? answer : view(t);
}
