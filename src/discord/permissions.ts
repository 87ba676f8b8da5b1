import {
  ChannelType,
  type Client,
  Constants,
  GatewayIntentBits,
  type Guild,
  type GuildBasedChannel,
  type NonThreadGuildBasedChannel,
  PermissionFlagsBits,
  PermissionsBitField,
  type PermissionsString,
  type Role,
} from 'discord.js';
import type { Member } from '../engine/services.ts';
import type { PostingPermission, Refusal } from '../rules/refusal.ts';
import type { RoleProblem } from '../rules/role-grants.ts';
import type { Location } from '../rules/schema.ts';
import type { NamedPermission, PostingProblem } from '../views/permissions.ts';
import type { Call } from './interactions/command.ts';

const FOR_TYPED_GUESSES: NamedPermission[] = ['AddReactions', 'ReadMessageHistory'];

export const readsChat = (client: Client): boolean =>
  client.options.intents.has(GatewayIntentBits.MessageContent);

export const inviteOf = (client: Client): string => inviteLinks(client.application?.id ?? '').withPrizes;

const typingNeeds = (client: Client): NamedPermission[] => (readsChat(client) ? FOR_TYPED_GUESSES : []);

function neededToPost(client: Client, { channel, thread }: Location): PostingPermission[] {
  const cached = client.channels.cache.get(channel);
  const send = thread || cached?.isThread() ? 'SendMessagesInThreads' : 'SendMessages';
  return ['ViewChannel', send, 'EmbedLinks', ...(cached?.isVoiceBased() ? (['Connect'] as const) : [])];
}

/** Discord sets this flag on a channel that the bot may not view, and withholds its name and permissions. */
const HIDDEN_FROM_BOT = 1 << 17;

export const isHiddenFromBot = ({ flags }: GuildBasedChannel): boolean =>
  ((flags?.bitfield ?? 0) & HIDDEN_FROM_BOT) !== 0;

type Asking = Pick<Call, 'client' | 'actor' | 'interaction'>;

/** Tells whether a channel is a thread: from the interaction, which knows archived ones too, or else from the cache. */
export function locate({ client, actor, interaction }: Asking, channel: string): Location {
  const known = interaction.chosenChannels[channel] ?? client.channels.cache.get(channel);
  if (channel === actor.channel)
    return {
      channel,
      thread: actor.parent ? { parent: actor.parent, isPrivate: interaction.inPrivateThread } : null,
    };
  const isThread = Constants.ThreadChannelTypes.some((type) => type === known?.type);
  const parent =
    known && isThread && ('parentId' in known ? known.parentId : (known as { parent_id?: string }).parent_id);
  return { channel, thread: parent ? { parent, isPrivate: known.type === ChannelType.PrivateThread } : null };
}

/** The channel whose overwrites hold at a location, which for a thread is its parent. Null if they cannot be read. */
function overwritesAt(client: Client, { channel, thread }: Location): NonThreadGuildBasedChannel | null {
  const cached = client.channels.cache.get(thread?.parent ?? channel);
  const found = cached?.isThread() ? cached.parent : cached;
  return found && !found.isDMBased() && !found.isThread() && !isHiddenFromBot(found) ? found : null;
}

/** Discord's own sum of roles and overwrites. discord.js does it only for members that it has cached. */
function permissionsOf(
  { user, roles }: RoleHolder,
  { guild, permissionOverwrites }: NonThreadGuildBasedChannel,
): PermissionsBitField {
  const held = new PermissionsBitField(
    [guild.id, ...roles].flatMap((id) => guild.roles.cache.get(id)?.permissions ?? []),
  );
  if (user === guild.ownerId || held.has('Administrator'))
    return new PermissionsBitField(PermissionsBitField.All);
  for (const ids of [[guild.id], roles.filter((id) => id !== guild.id), [user]]) {
    const overwrites = ids.flatMap((id) => permissionOverwrites.cache.get(id) ?? []);
    held.remove(overwrites.map(({ deny }) => deny)).add(overwrites.map(({ allow }) => allow));
  }
  return held;
}

/** Whether someone has a permission in one channel. */
type May = (permission: PermissionsString) => boolean;

const mayOf = (bits: string | Readonly<PermissionsBitField> | null | undefined): May | null =>
  bits
    ? (permission) => new PermissionsBitField(typeof bits === 'string' ? BigInt(bits) : bits).has(permission)
    : null;

/** The bot's permissions by the cache. Null if they are unknown. */
function botMayAt(client: Client, location: Location): May | null {
  const channel = overwritesAt(client, location);
  const me = channel?.guild.members.me;
  return mayOf(me && channel?.permissionsFor(me));
}

/** The member's and the bot's permissions at a location. The interaction says them for its own channel and any chosen one. */
function permissionsAt(
  { client, actor, interaction }: Asking,
  location: Location,
): Record<'member' | 'bot', May | null> {
  if (location.channel === actor.channel) return { member: interaction.memberMay, bot: interaction.botMay };
  const chosen = interaction.chosenChannels[location.channel];
  const cached = overwritesAt(client, location);
  return {
    member: mayOf(chosen?.permissions ?? (cached && permissionsOf(actor, cached))),
    bot: mayOf(chosen?.app_permissions) ?? botMayAt(client, location),
  };
}

function isPrivateThread(client: Client, { channel, thread }: Location): boolean {
  return thread?.isPrivate ?? client.channels.cache.get(channel)?.type === ChannelType.PrivateThread;
}

export function rightsIn(call: Asking, location: Location): ReturnType<Member['rightsIn']> {
  const { client, actor, interaction } = call;
  const { member: may, bot: botMay } = permissionsAt(call, location);
  if (!may) return 'unknown';
  const mayView = may('ViewChannel') && (!isPrivateThread(client, location) || may('ManageThreads'));
  if (!mayView && location.channel !== actor.channel) return 'hidden';
  return {
    moderates: may('ManageMessages') || interaction.memberMay('ManageGuild'),
    pingProblem(role) {
      const guild = client.guilds.cache.get(actor.place);
      if (role === actor.place) return 'everyone';
      // A role that has been deleted mentions nobody.
      if (guild && (guild.roles.cache.get(role)?.mentionable ?? true)) return null;
      if (guild && !may('MentionEveryone')) return 'host';
      return guild && botMay?.('MentionEveryone') ? null : 'bot';
    },
  };
}

/** Whether a member with no role can view it. False if that is unknown. */
export function isPublicChannel(client: Client, channel: string): boolean {
  const location = { channel, thread: null };
  const cached = overwritesAt(client, location);
  if (!cached || isPrivateThread(client, location)) return false;
  return permissionsOf({ user: '', roles: [] }, cached).has('ViewChannel');
}

/** A timed-out bot's permissions look unchanged, but it can neither post nor react. */
export const isTimedOut = (client: Client, place: string, now: number): boolean =>
  (client.guilds.cache.get(place)?.members.me?.communicationDisabledUntilTimestamp ?? 0) > now;

/** What keeps the bot from posting here by itself, if anything does. */
export function postingProblem(
  call: Call,
  extra: NamedPermission[] = typingNeeds(call.client),
): PostingProblem | null {
  const { interaction, actor, client, services } = call;
  if (actor.where === 'server-without-bot') return { kind: 'not-in-server', invite: inviteOf(client) };
  // Discord tells the bot only of the private threads that it can see.
  const isShutOut = !client.channels.cache.has(actor.channel) && !interaction.botMay('ManageThreads');
  if (interaction.inPrivateThread && isShutOut) return { kind: 'not-in-thread' };
  if (isTimedOut(client, actor.place, services.now())) return { kind: 'timed-out' };
  const needed = [...neededToPost(client, locate(call, actor.channel)), ...extra];
  const missing = needed.filter((permission) => !interaction.botMay(permission));
  return missing.length > 0 ? { kind: 'lacks-permissions', missing } : null;
}

type CannotPost = Extract<Refusal, { refused: 'cannot-post' | 'cannot-see' | 'timed-out' }>;

/** Refuses a channel that the bot cannot post in, this one or another. For features that work only by posting. */
export function checkMayPostIn(call: Call, where: string | Location): CannotPost | undefined {
  const { client, actor, services } = call;
  const location = typeof where === 'string' ? locate(call, where) : where;
  const { channel } = location;
  const may = permissionsAt(call, location).bot;
  // Discord tells the bot only of the private threads that it is in.
  const isShutOut =
    location.thread?.isPrivate && !client.channels.cache.has(channel) && !may?.('ManageThreads');
  if (!may || isShutOut) return { refused: 'cannot-see', channel };
  if (isTimedOut(client, actor.place, services.now())) return { refused: 'timed-out' };
  const missing = neededToPost(client, location).filter((permission) => !may(permission));
  return missing.length > 0 ? { refused: 'cannot-post', channel, missing } : undefined;
}

const botMayIn = (client: Client, channel: string): May | null => botMayAt(client, { channel, thread: null });

/** Whether a job, which has no interaction to check, may attach files. If unknown, text is the safe choice. */
export const mayAttachIn = (client: Client, channel: string): boolean =>
  botMayIn(client, channel)?.('AttachFiles') ?? false;

/** By the cache. Undefined where that does not know, as in an archived thread. */
export function mayPostIn(client: Client, channel: string, hasEmbed = true): boolean | undefined {
  const may = botMayIn(client, channel);
  const needed = neededToPost(client, { channel, thread: null }).filter(
    (one) => hasEmbed || one !== 'EmbedLinks',
  );
  return may ? needed.every(may) : undefined;
}

export const mayReadHistoryIn = (client: Client, channel: string): boolean =>
  botMayIn(client, channel)?.('ReadMessageHistory') ?? true;

export function mayAnswerChatIn(client: Client, channel: string): boolean {
  const may = botMayIn(client, channel);
  return !may || mayPostIn(client, channel, false) || FOR_TYPED_GUESSES.every(may);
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
