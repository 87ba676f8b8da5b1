import { ChannelType, ApplicationCommandOptionType as Type } from 'discord.js';
import { type Subcommand, show } from '../src/discord/interactions/command.ts';
import { CLEARABLE, changeSettings } from '../src/engine/moderation/settings.ts';
import { DIFFICULTY_NAMES } from '../src/rules/game/setup.ts';
import { choose } from '../src/rules/options.ts';
import { isRefusal } from '../src/rules/refusal.ts';
import { zoneLabel, zonesLike } from '../src/rules/zones.ts';
import { LANGUAGES } from '../src/views/languages.ts';
import { settingsMessage } from '../src/views/moderation.ts';
import { difficultyLabel } from '../src/views/solo/difficulty.ts';
import { choice, described } from './options.ts';

const MOST_SUGGESTIONS = 25;
const { GuildText, GuildAnnouncement, GuildVoice, GuildForum, PublicThread, PrivateThread } = ChannelType;

export const settings: Subcommand = {
  definition: {
    name: 'settings',
    ...described('command.admin.settings'),
    options: [
      {
        type: Type.String,
        name: 'timezone',
        ...described('command.admin.settings.timezone'),
        autocomplete: true,
        max_length: 64,
      },
      { type: Type.Role, name: 'host_role', ...described('command.admin.settings.host_role') },
      choice('difficulty', 'command.admin.settings.difficulty', DIFFICULTY_NAMES, difficultyLabel),
      { type: Type.Boolean, name: 'private', ...described('command.admin.settings.private') },
      {
        type: Type.Channel,
        name: 'add_channel',
        ...described('command.admin.settings.add_channel'),
        channel_types: [GuildText, GuildAnnouncement, GuildVoice, GuildForum, PublicThread, PrivateThread],
      },
      { type: Type.Channel, name: 'remove_channel', ...described('command.admin.settings.remove_channel') },
      {
        type: Type.String,
        name: 'language',
        ...described('command.admin.settings.language'),
        choices: Object.entries(LANGUAGES).map(([value, { name }]) => ({ name, value })),
      },
      choice('clear', 'command.admin.settings.clear', CLEARABLE, (t, setting) =>
        t(`settings.clear.${setting}`),
      ),
    ],
  },

  async run({ interaction: { options }, services, actor, t }) {
    const chosen = options.text('language');
    const language = chosen === undefined ? undefined : choose('language', chosen, Object.keys(LANGUAGES));
    if (isRefusal(language)) return language;
    const change = {
      zone: options.text('timezone'),
      hostRole: options.text('host_role'),
      difficulty: options.text('difficulty'),
      private: options.flag('private'),
      language,
      addChannel: options.text('add_channel'),
      removeChannel: options.text('remove_channel'),
      clear: options.text('clear'),
    };
    return show(await changeSettings(services, actor, change), (changed) =>
      settingsMessage(t, changed, services.now()),
    );
  },

  suggest: async ({ interaction }) =>
    zonesLike(interaction.options.focused)
      .slice(0, MOST_SUGGESTIONS)
      .map((zone) => ({ name: zoneLabel(zone), value: zone })),
};
