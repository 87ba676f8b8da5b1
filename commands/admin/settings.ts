import { ChannelType, ApplicationCommandOptionType as Type } from 'discord.js';
import { type Subcommand, show } from '../../src/discord/interactions/command.ts';
import { changeSettings } from '../../src/engine/moderation/settings.ts';
import { zonesLike } from '../../src/rules/calendar.ts';
import { CLEAR_LABELS, COMMAND_WORDS, DIFFICULTY_LABELS } from '../../src/views/command-words.ts';
import { settingsMessage } from '../../src/views/moderation.ts';
import { choice } from '../options.ts';

const words = COMMAND_WORDS.admin.settings;
const MOST_SUGGESTIONS = 25;
const { GuildText, GuildAnnouncement, GuildVoice, GuildForum, PublicThread, PrivateThread } = ChannelType;

export const settings: Subcommand = {
  definition: {
    name: 'settings',
    description: words.about,
    options: [
      {
        type: Type.String,
        name: 'timezone',
        description: words.timezone,
        autocomplete: true,
        max_length: 64,
      },
      { type: Type.Role, name: 'host_role', description: words.host_role },
      choice('difficulty', words.difficulty, DIFFICULTY_LABELS),
      { type: Type.Boolean, name: 'private', description: words.private },
      {
        type: Type.Channel,
        name: 'add_channel',
        description: words.add_channel,
        channel_types: [GuildText, GuildAnnouncement, GuildVoice, GuildForum, PublicThread, PrivateThread],
      },
      { type: Type.Channel, name: 'remove_channel', description: words.remove_channel },
      choice('clear', words.clear, CLEAR_LABELS),
    ],
  },

  async run({ interaction: { options }, services, actor }) {
    const change = {
      zone: options.getString('timezone') ?? undefined,
      hostRole: options.getRole('host_role')?.id,
      difficulty: options.getString('difficulty') ?? undefined,
      private: options.getBoolean('private') ?? undefined,
      addChannel: options.getChannel('add_channel')?.id,
      removeChannel: options.getChannel('remove_channel')?.id,
      clear: options.getString('clear') ?? undefined,
    };
    return show(await changeSettings(services, actor, change), settingsMessage);
  },

  suggest: ({ options }) =>
    zonesLike(options.getFocused())
      .slice(0, MOST_SUGGESTIONS)
      .map((zone) => ({ name: zone, value: zone })),
};
