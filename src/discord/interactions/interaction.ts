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
import { MENU_OF_ACTIONS } from '../../views/actions.ts';
import { type CommandData, type Options, readCommand } from './options.ts';

const USUAL_UPLOAD_LIMIT = 10 * 1024 * 1024;

/** An interaction, as far as the bot needs it. It is read straight from Discord's JSON, which costs least. */
export interface Interaction {
  kind: 'command' | 'autocomplete' | 'action';
  /** A command's path, or the id of a button or form. */
  name: string;
  options: Options;
  /** What was typed or chosen in each part of a form. Several choices are joined by spaces. */
  fields: Record<string, string | undefined>;
  locale: string;
  /** The message whose button began it. */
  message: { id: string; isPrivate: boolean } | null;
  memberMay(permission: PermissionsString): boolean;
  botMay(permission: PermissionsString): boolean;
  inPrivateThread: boolean;
  uploadLimit: number;
}

const allows = (bits: string | undefined, permission: PermissionsString): boolean =>
  new PermissionsBitField(BigInt(bits ?? 0)).has(PermissionFlagsBits[permission]);

function fieldsOf(payload: APIInteraction): Interaction['fields'] {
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

/** A button, a menu or a form, as if it were a command. Any member that it resolves is the one who was chosen. */
const asCommand = ({ custom_id, values, resolved }: ActionData): CommandData => ({
  name: custom_id === MENU_OF_ACTIONS ? String(values?.[0]) : custom_id,
  resolved,
  target_id: resolved?.users && Object.keys(resolved.users)[0],
});

export function readInteraction(payload: APIInteraction): Interaction {
  const { type, data, message, member } = payload;
  if (!data) throw new Error(`An interaction of type ${type} has no data.`);
  const { path, options } = readCommand('custom_id' in data ? asCommand(data) : (data as CommandData));
  const commandKind = type === InteractionType.ApplicationCommandAutocomplete ? 'autocomplete' : 'command';
  return {
    kind: 'custom_id' in data ? 'action' : commandKind,
    name: path,
    options,
    fields: fieldsOf(payload),
    locale: 'locale' in payload ? payload.locale : 'en-US',
    message: message
      ? { id: message.id, isPrivate: Boolean((message.flags ?? 0) & MessageFlags.Ephemeral) }
      : null,
    memberMay: (permission) => allows(member?.permissions, permission),
    botMay: (permission) => allows(payload.app_permissions, permission),
    inPrivateThread: payload.channel?.type === ChannelType.PrivateThread,
    uploadLimit: payload.attachment_size_limit || USUAL_UPLOAD_LIMIT,
  };
}
