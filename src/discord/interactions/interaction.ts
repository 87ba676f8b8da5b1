import {
  type APIApplicationCommandInteractionDataOption,
  type APIInteraction,
  type APIInteractionDataResolved,
  type APIInteractionDataResolvedChannel,
  type APIUser,
  ChannelType,
  ComponentType,
  calculateUserDefaultAvatarIndex,
  InteractionType,
  MessageFlags,
  PermissionFlagsBits,
  PermissionsBitField,
  type PermissionsString,
  RouteBases,
  ApplicationCommandOptionType as Type,
} from 'discord.js';
import { isBlank } from '../../rules/input/plain-text.ts';
import { MENU_OF_ACTIONS } from '../../views/actions.ts';

export const displayName = (user: APIUser, member?: { nick?: string | null }): string =>
  [member?.nick, user.global_name].find((name) => name && !isBlank(name)) ?? user.username;

export function avatarOf({ id, avatar }: APIUser): string {
  const path = avatar ? `avatars/${id}/${avatar}` : `embed/avatars/${calculateUserDefaultAvatarIndex(id)}`;
  return `${RouteBases.cdn}/${path}.png`;
}

export interface Chosen {
  user: string;
  name: string;
  avatar: string;
  isBot: boolean;
}

/** What a command was given. */
interface Options {
  /** By name, and unchecked. A role or a channel is its id, and a person is a `Chosen`. */
  values: Record<string, unknown>;
  /** The member on whom a menu was opened, or who was chosen in a menu or a form. */
  target: Chosen | undefined;
  /** What has been typed so far, in autocomplete. */
  focused: string;
}

interface CommandData {
  name: string;
  options?: APIApplicationCommandInteractionDataOption[];
  resolved?: APIInteractionDataResolved;
  target_id?: string;
}

/** Follows groups and subcommands down to the options. The path is as it is typed, such as `guess start`. */
function readCommand(data: CommandData): { path: string; options: Options } {
  const { name, options = [], resolved, target_id } = data;
  const [branch] = options;
  if (branch?.type === Type.Subcommand || branch?.type === Type.SubcommandGroup) {
    return readCommand({ name: `${name} ${branch.name}`, options: branch.options, resolved });
  }
  const given = options as { name: string; type: Type; value: unknown; focused?: boolean }[];
  function chosen(id = ''): Chosen | undefined {
    const user = resolved?.users?.[id];
    if (!user) return undefined;
    const shown = displayName(user, resolved?.members?.[user.id]);
    return { user: user.id, name: shown, avatar: avatarOf(user), isBot: Boolean(user.bot) };
  }
  const values = given.map(({ name: option, type, value }) => [
    option,
    type === Type.User ? chosen(String(value)) : value,
  ]);
  const focused = String(given.find((option) => option.focused)?.value ?? '');
  return { path: name, options: { values: Object.fromEntries(values), target: chosen(target_id), focused } };
}

const USUAL_UPLOAD_LIMIT = 10 * 1024 * 1024;

const allows = (bits: string | undefined, permission: PermissionsString): boolean =>
  new PermissionsBitField(BigInt(bits ?? 0)).has(PermissionFlagsBits[permission]);

function fieldsOf(payload: APIInteraction): Record<string, string | undefined> {
  if (payload.type !== InteractionType.ModalSubmit) return {};
  const parts = payload.data.components.flatMap((part) =>
    part.type === ComponentType.Label ? [part.component] : [],
  );
  return Object.fromEntries(
    parts.map((part) => [
      part.custom_id,
      'values' in part ? (part.values ?? []).join(' ') : String(part.value ?? ''),
    ]),
  );
}

interface ActionData {
  custom_id: string;
  values?: string[];
  resolved?: CommandData['resolved'];
}

/** Ends a form's id, and differs each time that it opens. A phone would otherwise show the values of an earlier opening. */
const OPENING = /~\w+$/;
export const formIdFor = (action: string, interaction: string): string =>
  `${action}~${BigInt(interaction).toString(36)}`;

/** A button, a menu or a form, as if it were a command. Any member that it resolves is the one who was chosen. */
const asCommand = ({ custom_id, values, resolved }: ActionData): CommandData => ({
  name: custom_id === MENU_OF_ACTIONS ? String(values?.[0]) : custom_id.replace(OPENING, ''),
  resolved,
  target_id: resolved?.users && Object.keys(resolved.users)[0],
});

type ChosenChannel = APIInteractionDataResolvedChannel & {
  parent_id?: string | null;
  app_permissions?: string;
};

export function readInteraction(payload: APIInteraction) {
  const { type, data, message, member } = payload;
  if (!data) throw new Error(`An interaction of type ${type} has no data.`);
  const { path, options } = readCommand('custom_id' in data ? asCommand(data) : (data as CommandData));
  const commandKind =
    type === InteractionType.ApplicationCommandAutocomplete
      ? ('autocomplete' as const)
      : ('command' as const);
  return {
    kind: 'custom_id' in data ? ('action' as const) : commandKind,

    /** A command's path, or the id of a button or form. */
    name: path,
    options,

    /** What was typed or chosen in each part of a form. Several choices are joined by spaces. */
    fields: fieldsOf(payload),
    locale: 'locale' in payload ? payload.locale : 'en-US',

    /** The message whose button began it. */
    message: message
      ? { id: message.id, isPrivate: Boolean((message.flags ?? 0) & MessageFlags.Ephemeral) }
      : null,
    /** Whether it is a choice in a menu, which stays chosen until its message is edited. */
    isFromMenu: type === InteractionType.MessageComponent && data.component_type !== ComponentType.Button,
    memberMay: (permission: PermissionsString) => allows(member?.permissions, permission),
    botMay: (permission: PermissionsString) => allows(payload.app_permissions, permission),
    /** The channels that were chosen in an option or a form, with the member's and the bot's permissions in each. */
    chosenChannels: (('resolved' in data &&
      (data.resolved as APIInteractionDataResolved | undefined)?.channels) ||
      {}) as Record<string, ChosenChannel>,
    inPrivateThread: payload.channel?.type === ChannelType.PrivateThread,
    uploadLimit: payload.attachment_size_limit || USUAL_UPLOAD_LIMIT,
  };
}
/** An interaction, as far as the bot needs it. It is read straight from Discord's JSON, which costs least. */
export type Interaction = ReturnType<typeof readInteraction>;
