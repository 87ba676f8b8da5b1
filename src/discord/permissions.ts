import { type Client, GatewayIntentBits, PermissionFlagsBits, PermissionsBitField } from 'discord.js';
import type { PostingPermission, Refusal } from '../rules/refusal.ts';
import type { NamedPermission, PostingObstacle } from '../views/permissions.ts';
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
export function postingObstacle(
  { interaction, actor, client }: Call,
  extra: NamedPermission[] = typingNeeds(client),
): PostingObstacle | null {
  if (actor.where === 'server-without-bot') return { kind: 'not-in-server', invite: inviteOf(client) };
  // Discord tells the bot only of the private threads that it can see.
  const isShutOut = !client.channels.cache.has(actor.channel) && !interaction.botMay('ManageThreads');
  if (interaction.inPrivateThread && isShutOut) return { kind: 'not-in-thread' };
  const needed = [...neededToPost(actor.parent !== null), ...extra];
  const missing = needed.filter((permission) => !interaction.botMay(permission));
  return missing.length > 0 ? { kind: 'lacks-permissions', missing } : null;
}

/** For something that is nothing but posts, in this channel or any other of the server. */
export function checkMayPostIn(
  call: Call,
  channel: string,
): Extract<Refusal, { refused: 'cannot-post' | 'cannot-see' }> | undefined {
  const { client, actor, interaction } = call;
  const isHere = channel === actor.channel;
  const may = botPermissionsIn(client, channel);
  if (isHere ? postingObstacle(call, [])?.kind === 'not-in-thread' : !may)
    return { refused: 'cannot-see', channel };
  const isThread = isHere ? actor.parent !== null : client.channels.cache.get(channel)?.isThread();
  const missing = neededToPost(isThread === true).filter(
    (permission) => !(isHere ? interaction.botMay(permission) : may?.has(permission)),
  );
  return missing.length > 0 ? { refused: 'cannot-post', channel, missing } : undefined;
}

/** Null where it is not known, as in an archived thread. */
function botPermissionsIn(client: Client, channelId: string): Readonly<PermissionsBitField> | null {
  const channel = client.channels.cache.get(channelId);
  if (!channel || channel.isDMBased() || !channel.guild.members.me) return null;
  return channel.permissionsFor(channel.guild.members.me);
}

/** For what is posted with no interaction to say so. Where it is not known, text is the safe choice. */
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

/** They ask for all that any feature needs, so that turning one on later takes no second invitation. */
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
