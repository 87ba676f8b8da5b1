import {
  type BaseInteraction,
  GatewayIntentBits,
  PermissionFlagsBits,
  PermissionsBitField,
} from 'discord.js';
import type { NamedPermission } from '../views/tournaments/card.ts';
import type { Call } from './interactions/command.ts';

const FOR_TYPED_GUESSES: NamedPermission[] = ['AddReactions', 'ReadMessageHistory'];

/** What the bot would need here to announce a tournament, and does not have. */
export function missingPermissions({
  interaction: { appPermissions, client },
  actor,
}: Call<BaseInteraction>): NamedPermission[] {
  const readsChat = client.options.intents.has(GatewayIntentBits.MessageContent);
  const send = actor.parent ? 'SendMessagesInThreads' : 'SendMessages';
  const needed: NamedPermission[] = [
    'ViewChannel',
    send,
    'EmbedLinks',
    ...(readsChat ? FOR_TYPED_GUESSES : []),
  ];
  return needed.filter((permission) => !appPermissions.has(permission));
}

export function inviteLinks(
  application: string,
  typedGuesses: boolean,
): { basic: string; withPrizes: string } {
  const used = PermissionsBitField.resolve([
    ...(['ViewChannel', 'SendMessages', 'SendMessagesInThreads', 'EmbedLinks', 'AttachFiles'] as const),
    ...(typedGuesses ? FOR_TYPED_GUESSES : []),
  ]);
  const link = (permissions: bigint): string =>
    `https://discord.com/oauth2/authorize?client_id=${application}&scope=bot+applications.commands&permissions=${permissions}`;
  return { basic: link(used), withPrizes: link(used | PermissionFlagsBits.ManageRoles) };
}
