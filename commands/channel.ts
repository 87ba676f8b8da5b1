import { memberOf } from '../src/discord/interactions/actor.ts';
import type { Subcommand } from '../src/discord/interactions/command.ts';
import { show } from '../src/discord/interactions/command.ts';
import { postingObstacle, readsChat } from '../src/discord/permissions.ts';
import { closeChannel, openChannel } from '../src/engine/channel/managing.ts';
import { HINT_STYLES } from '../src/rules/channel/terms.ts';
import { BOUNDS } from '../src/rules/game/setup.ts';
import { channelClosedMessage, channelOpenedMessage } from '../src/views/channel/replies.ts';
import { choice, described, integer, role, text } from './options.ts';

const group = { name: 'channel', ...described('command.admin.channel') };

export const channelOpen: Subcommand = {
  group,
  worksIn: ['server'],
  definition: {
    name: 'open',
    ...described('command.admin.channel.open'),
    options: [
      integer('min', 'command.option.min', BOUNDS),
      integer('max', 'command.option.max', BOUNDS),
      choice('hints', 'command.admin.channel.open.hints', HINT_STYLES, (t, style) =>
        t(`channel.hints.${style}`),
      ),
      text('cooldown', 'command.admin.channel.open.cooldown', 40),
      role('role', 'command.admin.channel.open.role'),
    ],
  },
  async run(call) {
    const { interaction, services, client, t } = call;
    const { options } = interaction;
    const requested = {
      min: options.number('min'),
      max: options.number('max'),
      hints: options.text('hints'),
      cooldown: options.text('cooldown'),
      role: options.text('role'),
    };
    const opened = await openChannel(services, memberOf(call), requested);
    return show(opened, (game) => channelOpenedMessage(t, game, readsChat(client), postingObstacle(call)));
  },
};

export const channelClose: Subcommand = {
  group,
  definition: { name: 'close', ...described('command.admin.channel.close') },
  run: async ({ services, actor, t }) =>
    show(await closeChannel(services, actor), (secret) => channelClosedMessage(t, secret)),
};
