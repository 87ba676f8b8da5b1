import {
  type APIInteraction,
  ChannelType,
  ComponentType,
  InteractionType,
  MessageFlags,
  PermissionFlagsBits,
  PermissionsBitField,
  type PermissionsString,
} from 'discord.js';
import { type CommandData, type Options, readCommand } from './options.ts';

const USUAL_UPLOAD_LIMIT = 10 * 1024 * 1024;

/** An interaction, as far as the bot needs it. It is read straight from Discord's JSON, which costs least. */
export interface Interaction {
  kind: 'command' | 'autocomplete' | 'action';
  /** A command's path, or the id of a button or form. */
  name: string;
  options: Options;
  /** What was typed in a form. */
  typed: string;
  /** The message whose button began it. */
  message: { id: string; isPrivate: boolean } | null;
  memberMay(permission: PermissionsString): boolean;
  botMay(permission: PermissionsString): boolean;
  inPrivateThread: boolean;
  uploadLimit: number;
}

const allows = (bits: string | undefined, permission: PermissionsString): boolean =>
  new PermissionsBitField(BigInt(bits ?? 0)).has(PermissionFlagsBits[permission]);

function typedIn(payload: APIInteraction): string {
  const [part] = payload.type === InteractionType.ModalSubmit ? payload.data.components : [];
  return part?.type === ComponentType.Label && 'value' in part.component
    ? String(part.component.value ?? '')
    : '';
}

export function readInteraction(payload: APIInteraction): Interaction {
  const { type, data, message, member } = payload;
  if (!data) throw new Error(`An interaction of type ${type} has no data.`);
  const { path, options } = readCommand(
    'custom_id' in data ? { name: data.custom_id } : (data as CommandData),
  );
  const commandKind = type === InteractionType.ApplicationCommandAutocomplete ? 'autocomplete' : 'command';
  return {
    kind: 'custom_id' in data ? 'action' : commandKind,
    name: path,
    options,
    typed: typedIn(payload),
    message: message
      ? { id: message.id, isPrivate: Boolean((message.flags ?? 0) & MessageFlags.Ephemeral) }
      : null,
    memberMay: (permission) => allows(member?.permissions, permission),
    botMay: (permission) => allows(payload.app_permissions, permission),
    inPrivateThread: payload.channel?.type === ChannelType.PrivateThread,
    uploadLimit: payload.attachment_size_limit || USUAL_UPLOAD_LIMIT,
  };
}
