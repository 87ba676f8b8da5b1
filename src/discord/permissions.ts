import {
  type Client,
  GatewayIntentBits,
  type Guild,
  PermissionFlagsBits,
  PermissionsBitField,
  type PermissionsString,
  type Role,
} from 'discord.js';
import type { PostingPermission, Refusal } from '../rules/refusal.ts';
import type { RoleProblem } from '../rules/role-grants.ts';
import type { NamedPermission, PostingProblem } from '../views/permissions.ts';
import type { Call } from './interactions/command.ts';

const FOR_TYPED_GUESSES: NamedPermission[] = ['AddReactions', 'ReadMessageHistory'];

export const readsChat = (client: Client): boolean =>
  client.options.intents.has(GatewayIntentBits.MessageContent);

export const inviteOf = (client: Client): string => inviteLinks(client.application?.id ?? '').withPrizes;

const typingNeeds = (client: Client): NamedPermission[] => (readsChat(client) ? FOR_TYPED_GUESSES : []);

const neededToPost = (isThread: boolean): PostingPermission[] => [
  'ViewChannel',
  isThread ? 'SendMessagesInThreads' : 'SendMessages',
  'EmbedLinks',
];

/** What keeps the bot from posting here by itself, if anything does. */
export function postingProblem(
  { interaction, actor, client }: Call,
  extra: NamedPermission[] = typingNeeds(client),
): PostingProblem | null {
  if (actor.where === 'server-without-bot') return { kind: 'not-in-server', invite: inviteOf(client) };
  // Discord tells the bot only of the private threads that it can see.
  const isShutOut = !client.channels.cache.has(actor.channel) && !interaction.botMay('ManageThreads');
  if (interaction.inPrivateThread && isShutOut) return { kind: 'not-in-thread' };
  const needed = [...neededToPost(actor.parent !== null), ...extra];
  const missing = needed.filter((permission) => !interaction.botMay(permission));
  return missing.length > 0 ? { kind: 'lacks-permissions', missing } : null;
}

/** Refuses a channel that the bot cannot post in, this one or another. For features that work only by posting. */
export function checkMayPostIn(
  call: Call,
  channel: string,
): Extract<Refusal, { refused: 'cannot-post' | 'cannot-see' }> | undefined {
  const { client, actor, interaction } = call;
  const isHere = channel === actor.channel;
  const may = botPermissionsIn(client, channel);
  if (isHere ? postingProblem(call, [])?.kind === 'not-in-thread' : !may)
    return { refused: 'cannot-see', channel };
  const isThread = isHere ? actor.parent !== null : client.channels.cache.get(channel)?.isThread();
  const missing = neededToPost(isThread === true).filter(
    (permission) => !(isHere ? interaction.botMay(permission) : may?.has(permission)),
  );
  return missing.length > 0 ? { refused: 'cannot-post', channel, missing } : undefined;
}

/** The bot's permissions in a channel, or null if they are unknown, as in an archived thread. */
function botPermissionsIn(client: Client, channelId: string): Readonly<PermissionsBitField> | null {
  const channel = client.channels.cache.get(channelId);
  if (!channel || channel.isDMBased() || !channel.guild.members.me) return null;
  return channel.permissionsFor(channel.guild.members.me);
}

/** Whether a job, which has no interaction to check, may attach files. If unknown, text is the safe choice. */
export const mayAttachIn = (client: Client, channel: string): boolean =>
  botPermissionsIn(client, channel)?.has('AttachFiles') ?? false;

export const mayPostIn = (client: Client, channel: string): boolean =>
  botPermissionsIn(client, channel)?.has(neededToPost(false)) ?? false;

export const mayReadHistoryIn = (client: Client, channel: string): boolean =>
  botPermissionsIn(client, channel)?.has('ReadMessageHistory') ?? true;

export function mayAnswerChatIn(client: Client, channel: string): boolean {
  const may = botPermissionsIn(client, channel);
  const send = client.channels.cache.get(channel)?.isThread() ? 'SendMessagesInThreads' : 'SendMessages';
  return !may || may.has(send) || may.has(FOR_TYPED_GUESSES);
}

/** The invite links. They ask for all that any feature needs, so turning one on later takes no second invite. */
export function inviteLinks(application: string): { basic: string; withPrizes: string } {
  const used = PermissionsBitField.resolve([
    'ViewChannel',
    'SendMessages',
    'SendMessagesInThreads',
    'EmbedLinks',
    'AttachFiles',
    'PinMessages',
    ...FOR_TYPED_GUESSES,
  ]);
  const link = (permissions: bigint): string =>
    `https://discord.com/oauth2/authorize?client_id=${application}&scope=bot+applications.commands&permissions=${permissions}`;
  return { basic: link(used), withPrizes: link(used | PermissionFlagsBits.ManageRoles) };
}

/** Moderation permissions. A game must never give or remove a role that has one. */
const MODERATING: PermissionsString[] = [
  'Administrator',
  'ManageGuild',
  'ManageRoles',
  'ManageChannels',
  'ManageMessages',
  'ManageThreads',
  'ManageWebhooks',
  'ManageNicknames',
  'ManageEvents',
  'ManageGuildExpressions',
  'KickMembers',
  'BanMembers',
  'ModerateMembers',
  'MuteMembers',
  'DeafenMembers',
  'MoveMembers',
  'MentionEveryone',
  'ViewAuditLog',
];

interface RoleHolder {
  user: string;
  roles: string[];
}

/** Whether they may give the role. It uses server-wide permissions: in a channel, the bit means "edit overwrites". */
function canGrant({ user, roles }: RoleHolder, role: Role): boolean {
  const { guild } = role;
  const held = [guild.id, ...roles].flatMap((id) => guild.roles.cache.get(id) ?? []);
  return (
    user === guild.ownerId ||
    (held.some(({ permissions }) => permissions.has('ManageRoles')) &&
      held.some((one) => one.comparePositionTo(role) > 0))
  );
}

/** Why this person may not have the bot give the role. With no person, only the bot's right is checked. */
export function roleProblem(guild: Guild, roleId: string, chooser: RoleHolder | null): RoleProblem | null {
  const role = guild.roles.cache.get(roleId);
  if (!role || role.managed || role.id === guild.id) return 'not-grantable';
  if (role.permissions.any(MODERATING)) return 'moderates';
  if (chooser && !canGrant(chooser, role)) return 'above-host';
  const { me } = guild.members;
  return !me || canGrant({ user: me.id, roles: [...me.roles.cache.keys()] }, role) ? null : 'above-bot';
}

/** Why a role cannot be mentioned, given whether the host and the bot may mention every role in that channel. */
export function pingProblem(
  guild: Guild,
  roleId: string,
  hostMayMentionAll: boolean,
  botMayMentionAll: boolean,
) {
  if (roleId === guild.id) return 'everyone';
  // A role that has been deleted mentions nobody.
  if (guild.roles.cache.get(roleId)?.mentionable ?? true) return null;
  if (!hostMayMentionAll) return 'host';
  return botMayMentionAll ? null : 'bot';
}
